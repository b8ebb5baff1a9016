#!/bin/bash
# The warnings behave like GCC's own, and a bad [ownership] section gets a clear error.
source "$ROOT/testsuite/lib/script.sh"

mkdir system
cat >system/leaky.h <<'END'
static inline void leaky(void) { thing_new(); }
END
printf '#include "things.h"\nvoid f(void) { thing_new(); }\n' >leak.c
printf '#include "things.h"\n#include <leaky.h>\nvoid f(void) { leaky(); }\n' >header.c

plugin() { run_cc -fplugin="$PLUGIN" -fplugin-arg-rcopt-model="$INPUTS/things.toml" -I"$INPUTS" "$@"; }
warn() { plugin -c -fplugin-arg-rcopt-warn "$@"; }

check "off by default" omits rcopt- plugin -c leak.c
check "ends in its tag" prints 'leak.c:2:16: warning: .*\[rcopt-leak\]$' warn leak.c
check "-w" omits rcopt- warn -w leak.c
check "-Werror" refuses 'error: .*\[rcopt-leak\]' warn -Werror leak.c
check "-flto" prints 'rcopt-leak' warn -O2 -flto leak.c
check "a header of the user's" prints 'leaky.h:1.*rcopt-leak' warn -Isystem header.c
check "a system header" omits rcopt- warn -isystem system header.c
if run_cc -fdiagnostics-format=json -fsyntax-only -I"$INPUTS" leak.c 2>/dev/null; then
  check "JSON" prints '"message": "[^"]*rcopt-leak' warn -fdiagnostics-format=json leak.c
fi

bad_rule() {
  printf 'format = 1\n[[ownership.rule]]\nfunctions = "f"\n%s\n' "$1" >bad.toml
  warn -fplugin-arg-rcopt-model=bad.toml leak.c
}
check "unknown role" refuses 'bad.toml:4.*owned' bad_rule 'result = "ownd"'
check "bad position" refuses 'bad.toml:4.*position' bad_rule 'arguments = { 0 = "steal" }'
check "unknown format" refuses 'bad.toml:4.*formats' bad_rule 'format = "pack"'
check "a position that the function lacks" prints rcopt-leak bad_rule 'arguments = { 9 = "steal" }'
