#!/bin/bash
# A library gains from the bodies of its exported functions, until a program replaces one.
# shellcheck source=testsuite/lib/script.sh
. "$ROOT/testsuite/lib/script.sh"

# answers EXPECTED FLAG...
answers() {
  run_cxx -O2 "${@:2}" "$INPUTS/importer.cc" -L. -lexports -Wl,-rpath,"$PWD" -o importer &&
    prints "^$1\$" ./importer
}

for flags in -g -flto; do
  rm -f remarks
  run_cxx -O2 -fPIC -shared -fchecking=2 "$flags" -fplugin="$PLUGIN" -fopt-info-optimized=remarks \
    "$INPUTS/exports.cc" -o libexports.so
  check "$flags: every caller gains" test "$(grep -c 'rcopt: removed' remarks)" -ge 5
  check "$flags: nothing is replaced" answers '70 107 7 2 7 7'
  check "$flags: the replacement sees every reference" answers '20 102 2 2 3 2' -DREPLACE
done
