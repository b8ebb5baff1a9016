#!/bin/bash
# A changed model or plugin never gives a stale object, under ccache or CMake.
source "$ROOT/testsuite/lib/manual.sh"

capture project_make install "PREFIX=$PWD/prefix"
shadow_compilers
use_prefix "$PWD/prefix"
installed=$(echo "$PWD"/prefix/lib/rcopt/plugins/*/rcopt.so)
echo 'int main(void) { return 0; }' >main.c
echo 'int other;' >other.c
echo 'format = 1' >my.toml

# Without the sloppiness, ccache would not use its direct mode on files as new as these.
cached() {
  env -u CCACHE_DISABLE "CCACHE_DIR=$PWD/cache" CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime \
    ccache "$@"
}

# counts_as STATISTIC COMMAND...
counts_as() {
  cached --zero-stats >/dev/null
  cached "${@:2}" -fplugin-arg-rcopt-model=my.toml -O2 -c main.c &&
    cached --print-stats | grep -qE "^$1\s+1$"
}

check_cache() {
  local way=$1
  shift
  counts_as cache_miss "$@"
  check "$way: the same compile is a hit" counts_as direct_cache_hit "$@"
  echo '# edited' >>my.toml
  check "$way: an edited model is a miss" counts_as cache_miss "$@"
  echo >>"$installed"
  check "$way: a new plugin is a miss" counts_as cache_miss "$@"
}

check_cache wrapper rcopt-gcc
check_cache path gcc "-fplugin=$installed"
check_cache "short name" gcc "-iplugindir=${installed%/*}" -fplugin=rcopt

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(two C)
find_package(rcopt REQUIRED)
link_libraries(rcopt::rcopt)
add_executable(main main.c)
add_library(other other.c)
rcopt_configure(main MODELS my.toml)
END
check "CMake says that rcopt is on" prints "rcopt is on for C" cmake -B build
capture cmake --build build
compiled() { capture cmake --build build && [ "$(grep -oE '[a-z]+\.c\.o' <<<"$output" | sort | xargs)" = "$1" ]; }
check "CMake rebuilds nothing without a change" compiled ""
echo '# edited' >>my.toml
check "CMake rebuilds the users of an edited model" compiled main.c.o
touch "$installed"
check "CMake rebuilds all for a new plugin" compiled "main.c.o other.c.o"

rm "$installed"
check "CMake says why rcopt is off" prints "rcopt is off for C: no plugin is installed" cmake -B build
check "and the project still builds" compiled "main.c.o other.c.o"
