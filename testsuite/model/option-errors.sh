#!/bin/bash
# A wrong option stops the compile with its name and the cause.
source "$ROOT/testsuite/lib/script.sh"

echo 'int main(void) { return 0; }' >main.c
with() { run_cc "-fplugin=$PLUGIN" "${@/#/-fplugin-arg-rcopt-}" -O2 -c main.c; }

check "an unknown option gets the nearest one" refuses "unknown option .*-verfy.*'verify'" with verfy
check "an unknown pass is named" refuses "unknown pass 'cows'.*cow, pairs and unbox" with disable=pairs,cows
check "a missing value" refuses "'model' needs a value" with model
check "an empty value" refuses "'disable' needs a value" with disable=
check "a value for a switch" refuses "'warn' takes no value" with warn=no
check "a negative limit" refuses "whole number, not '-1'" with bisect=-1
check "a percent sign stays text" refuses "unknown pass '%s%n'" with disable=%s%n
check "all options together" omits . with disable=cow,pairs,unbox warn verify bisect=0 relaxed-counts

capture with help
mapfile -t options < <(sed -nE 's/^  ([a-z-]+).*/\1/p' <<<"$output")
check "help lists the options" test "${#options[@]}" -ge 7
