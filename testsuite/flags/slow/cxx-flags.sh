#!/bin/bash
# The C++ sample with the flags that ../common-flags.sh has no time for.
# shellcheck source=testsuite/flags/inputs/samples.sh
. "$ROOT/testsuite/flags/inputs/samples.sh"

for flags in -O3 '-O2 -fopenmp' '-O2 -std=c++20' '-O2 -flto -flto-partition=max -g' '-O2 -fvisibility=hidden'; do
  # shellcheck disable=SC2086
  check "optimised with $flags" optimises cxx $flags
done

for flags in -O1 -Og -Os '-O2 -fnon-call-exceptions' '-O2 --coverage' '-O2 -fsanitize=address,undefined' \
  '-O2 -fsanitize=thread -Wno-tsan'; do
  # shellcheck disable=SC2086
  check "right with $flags" agrees cxx $flags
done

uses_profile() { agrees cxx -O2 -fprofile-generate && optimises cxx -O2 -fprofile-use; }
rm -f ./*.gcda
check "optimised with its own profile" uses_profile

repeats() {
  build cxx "${with_plugin[@]}" -O2 -g -c && mv program first.o &&
    MALLOC_TOP_PAD_=1 build cxx "${with_plugin[@]}" -O2 -g -c && cmp first.o program
}
check "two builds give the same object" repeats

link_time() {
  build cxx -O2 -g -flto -c "$1" && mv program sample.o &&
    capture run_cxx -O2 -flto -flto-partition=max -fchecking=2 "$2" sample.o "${cxx_libraries[@]}" -o program &&
    prints_as_plain cxx
}
check "LTO with the plugin only when compiling" link_time "-fplugin=$PLUGIN" -g
check "LTO with the plugin only when linking" link_time -g "-fplugin=$PLUGIN"

# The header is made with FLAG and then spoilt, so only its precompiled form can serve.
precompiled() {
  cp "$SAMPLES/handles.h" first.h &&
    capture run_cxx -std=c++17 -fPIC -DQT_NO_DEBUG -O2 "$1" -c first.h "${cxx_libraries[@]}" &&
    echo '#error' >first.h && optimises cxx -O2 -Winvalid-pch -include first.h
}
check "a header precompiled with the plugin" precompiled "-fplugin=$PLUGIN"
check "a header precompiled without it" precompiled -O2

# Debian has no 32-bit Qt beside the 64-bit one, so that half is only compiled.
runs_32_bit() {
  capture run_cxx -m32 "$SAMPLES/handles.cc" -o program && ./program >expected.32 &&
    capture run_cxx -m32 -O2 "${with_plugin[@]}" "$SAMPLES/handles.cc" -o program && prints_as_plain 32 &&
    grep -q 'rcopt: .*retain/release pair' remarks
}
check "shared_ptr runs with -m32" runs_32_bit
compiles_32_bit() { build cxx "${with_plugin[@]}" -O2 -m32 -S && was_optimised cxx; }
check "Qt compiles with -m32" compiles_32_bit
