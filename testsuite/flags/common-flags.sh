#!/bin/bash
# The flags of real builds. The C++ sample is slow to compile, so slow/cxx-flags.sh has most of its cases.
# shellcheck source=testsuite/flags/inputs/samples.sh
. "$ROOT/testsuite/flags/inputs/samples.sh"

for flags in -O1 -O2 -O3 '-O2 -g -fcompare-debug' '-O2 -fPIC' '-O2 -fexceptions' '-O2 -fopenmp' \
  '-O2 -fstack-protector-strong -D_FORTIFY_SOURCE=2' '-O2 -fno-strict-aliasing -fwrapv' '-O2 -pg' \
  '-O2 --param ggc-min-expand=0 --param ggc-min-heapsize=12000'; do
  # shellcheck disable=SC2086
  check "C is optimised with $flags" optimises c $flags
done

for flags in -O0 -Og -Os -Oz -Ofast '-O2 -fexceptions -fnon-call-exceptions' '-O2 --coverage' '-O2 -fno-inline' \
  '-O2 -finstrument-functions' '-O2 -fsanitize=address,undefined'; do
  # shellcheck disable=SC2086
  check "C is right with $flags" agrees c $flags
done

check "C++ is optimised with -g -fcompare-debug" optimises cxx -O2 -g -fcompare-debug
check "C++ is optimised with -fno-exceptions -D_GLIBCXX_DEBUG" optimises cxx -O2 -fno-exceptions -D_GLIBCXX_DEBUG

uses_profile() { agrees c -O2 -fprofile-generate && optimises c -O2 -fprofile-use; }
rm -f ./*.gcda
check "C is optimised with its own profile" uses_profile

repeats() {
  build c "${with_plugin[@]}" -O2 -g -c && mv program first.o &&
    MALLOC_TOP_PAD_=1 build c "${with_plugin[@]}" -O2 -g -c && cmp first.o program
}
check "two builds give the same object" repeats

# link_time COMPILE-FLAG LINK-FLAG
link_time() {
  build c -O2 -g -flto -c "$1" && mv program sample.o &&
    capture run_cc -O2 -flto -flto-partition=max -fchecking=2 "$2" sample.o "${c_libraries[@]}" -o program &&
    prints_as_plain c
}
check "LTO with the plugin at both stages" link_time "-fplugin=$PLUGIN" "-fplugin=$PLUGIN"
check "LTO with the plugin only when compiling" link_time "-fplugin=$PLUGIN" -g
check "LTO with the plugin only when linking" link_time -g "-fplugin=$PLUGIN"
