#!/bin/bash
# Every section of docs/build-systems.md optimises a program, with rcopt built from a clone of the
# last commit that is then deleted. With RCOPT_PREFIX set, it tests the tree installed there instead.
source "$ROOT/testsuite/lib/manual.sh"

if [ -z "${RCOPT_PREFIX:-}" ]; then
  RCOPT_PREFIX=$PWD/prefix
  git clone -q "file://$ROOT" clone
  check "a clone installs" capture env -u CCACHE_DISABLE make -s -C clone install \
    "PREFIX=$RCOPT_PREFIX" "CXX=$CXX" "CXXFLAGS=-O0 -g1"
  rm -rf clone
fi
shadow_compilers
# The Debian package must work with no setting.
[ "$RCOPT_PREFIX" = /usr ] || use_prefix "$RCOPT_PREFIX"

page=docs/build-systems.md
for system in Make Autotools pkg-config CMake qmake "Rebuilds and ccache"; do
  check "$system" optimises $page "$system" smooth.cc
done
check setuptools optimises $page setuptools series.c
check mkoctfile optimises $page mkoctfile running_sum.cc
check "Meson, with Vala" optimises $page Meson smooth.cc 'chain.(c|vala)'

mkdir qt5
check "Qt 5's qmake" prints "fplugin=.*rcopt.so.*model=.*runtime.toml" \
  bash -c 'cd qt5 && qmake -qt=5 ../qmake/smooth.pro && make -n'
check "qmake with clang says that rcopt is off" prints "rcopt is off for clang" \
  env -C qt5 qmake6 -spec linux-clang ../qmake/smooth.pro
check "CMake with clang says why rcopt is off" prints "rcopt is off for CXX: .*clang.* is not a GCC" \
  cmake -S CMake -B clang -DCMAKE_CXX_COMPILER=clang++
check "and builds" capture cmake --build clang

capture cmake -S CMake -B CMake/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
check "the compile commands hold the plugin and a model" grep -q "fplugin=.*-model=" CMake/build/compile_commands.json
check "clangd reads them" prints "All checks completed, 0 errors" \
  clangd --check=CMake/smooth.cc --check-lines=1-6 --compile-commands-dir=CMake/build
