#!/bin/bash
# The Debian package works by the plugin's short name, and the source archive builds.
source "$ROOT/testsuite/lib/manual.sh"

version=$(<"$ROOT/VERSION")
echo 'int main(void) { return 0; }' >main.c

check "make deb" capture project_make deb
dpkg-deb --extract "$BUILD"/rcopt_"$version"_*.deb root
check "the package puts the plugin where GCC looks for it" omits . \
  run_cc "-iplugindir=$PWD/root$(run_cc -print-file-name=plugin)" -fplugin=rcopt -O2 -c main.c
check "the package has no dangling link" omits . find root -xtype l
check "the man page renders without a warning" omits '^(troff|man)' man --warnings -M root/usr/share/man rcopt-g++

check "make dist" capture project_make dist
tar -xf "$BUILD/rcopt-$version.tar.gz"
check "the archive builds and installs" capture env -u CCACHE_DISABLE make -s -C "rcopt-$version" install \
  "PREFIX=$PWD/prefix" "CXX=$CXX" "CXXFLAGS=-O0 -g1"
check "its plugin loads" omits . run_cc "-fplugin=$(echo prefix/lib/rcopt/plugins/*/rcopt.so)" -O2 -c main.c
