#!/bin/bash
# A compiler that cannot build or load the plugin gets a message that says what to do.
source "$ROOT/testsuite/lib/script.sh"

# The compiler under test, except that it answers one question differently.
compiler_that() {
  printf '#!/bin/sh\ncase "$*" in %s) %s ;; *) exec %s "$@" ;; esac\n' "$1" "$2" "$CXX" >fake-g++
  chmod +x fake-g++
  make -s -C "$ROOT" "BUILD=$PWD/build" "CXX=$PWD/fake-g++"
}

check "missing plugin headers" refuses "install gcc-[0-9]+-plugin-dev" \
  compiler_that '*-print-file-name=plugin' 'echo plugin'
check "a missing library" refuses "gmp.h.*install libgmp-dev" compiler_that '*-E*' 'exit 1'
check "an old GCC" refuses "GCC 11.3.0 is too old" compiler_that '*-dumpfullversion' 'echo 11.3.0'
check "another compiler" refuses "is not a GCC" compiler_that '*-dumpfullversion' 'exit 1'

# A plugin for another version: a copy in which the version's first digit is another.
version=$(run_cxx -dumpfullversion)
LC_ALL=C sed "s/${version//./\\.}\x00/9${version:1}\x00/g" "$PLUGIN" >rcopt.so
check "a plugin for another version" refuses "built for GCC 9${version:1}, but this is GCC $version.*make CXX=" \
  run_cc -fplugin=./rcopt.so -x c -c /dev/null
