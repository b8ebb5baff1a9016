#!/bin/bash
# In a changed function, gdb stops on the right lines and shows right values or <optimized out>.
# shellcheck source=testsuite/flags/inputs/samples.sh
. "$ROOT/testsuite/flags/inputs/samples.sh"

# values_at SOURCE FUNCTION EXPRESSION: one line for each time that the marked line runs.
values_at() {
  local line
  line=$(grep -n "Break in $2" "$SAMPLES/$1" | cut -d: -f1)
  printf '%s\n' "break $1:$line" run "while \$_isvoid(\$_exitcode)" "print $3" continue end >commands
  gdb -nx -batch -iex 'set debuginfod enabled off' -iex 'set auto-load off' -x commands ./program 2>&1 | tee /dev/stderr | sed -n 's/^\$[0-9]* = //p'
}

# shows REGEXP SOURCE FUNCTION EXPRESSION: gdb stops there, and each value matches or is unknown.
# It sets one breakpoint per line and scope, so it may miss some rounds of a loop that has two copies.
shows() {
  local found
  found=$(values_at "${@:2}") && [ -n "$found" ] && ! grep -qvxE "$1|<optimized out>" <<<"$found"
}

check "C is optimised with -g" optimises c -O2 -g
check "a counter beside a removed pair" shows '0|1' counted.c count_present i
check "the pointer of a removed pair" shows '.* 0x[0-9a-f]{6,}' counted.c count_present object
check "an unboxed variable has no wrong address" shows '<optimized out>' counted.c triangle total
check "C++ is optimised with -g" optimises cxx -O2 -g
check "the variables of a copied loop" shows '3|12|26|34' handles.cc scale '10 * i + factor'
