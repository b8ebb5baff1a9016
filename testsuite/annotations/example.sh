#!/bin/bash
# The manual's example described both ways, and what needs more than one compile to show.
source "$ROOT/testsuite/lib/script.sh"

cp "$ROOT"/docs/examples/{ledger.cc,runtime.h,runtime.toml} .
plain() { run_cxx -O2 "-I$ROOT/include" -Wall -Wextra -Werror "$@"; }
with_plugin() { plain "-fplugin=$PLUGIN" -fchecking=2 "$@"; }

check "annotations vanish without the plugin" omits . plain ledger.cc -o plain
capture with_plugin -fopt-info-optimized -c ledger.cc -o annotated.o
check "the pointer's pairs go" grep -qE "rcopt: .*(retain|pair)" <<<"$output"
check "the array's checks go" grep -qE "rcopt: .*check" <<<"$output"
run_cxx annotated.o -o annotated
check "the program prints the same" cmp <(./plain) <(./annotated)

with_plugin -DRCOPT_NO_ANNOTATIONS -fplugin-arg-rcopt-model=runtime.toml -c ledger.cc -o modelled.o
check "the model gives the same object" cmp annotated.o modelled.o

with_plugin -E ledger.cc -o preprocessed.ii
check "annotations survive preprocessing" prints "rcopt: " with_plugin -fopt-info-optimized -c preprocessed.ii
sed -i '/#pragma once/d' runtime.h
with_plugin -x c++-header runtime.h
echo '#error the precompiled header was not used' >runtime.h
check "and a precompiled header" prints "rcopt: " with_plugin -fopt-info-optimized -c ledger.cc

compile() { printf '#include <rcopt.h>\n%s\n' "$1" | with_plugin -x c++ -c - -o /dev/null; }
check "a retain needs a count" refuses "'T::ref' is for a type that has no field marked RCOPT_COUNT" \
  compile 'struct T { RCOPT_RETAIN void ref(); int n; }; void f(T *t) { t->ref(); }'
check "a release takes one pointer" refuses "'drop' must take one pointer" \
  compile 'RCOPT_RELEASE void drop(struct T *, int); void f(T *t) { drop(t, 1); }'
check "a box holds a number" refuses "'wrap' must take one number" \
  compile 'RCOPT_BOX struct T *wrap(char *); T *f() { return wrap(0); }'
check "a count is no bit-field" refuses "must be a whole integer" \
  compile 'struct T { RCOPT_RETAIN void ref(); RCOPT_COUNT int n : 8; }; void f(T *t) { t->ref(); }'
