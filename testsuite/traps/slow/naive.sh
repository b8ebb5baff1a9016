#!/bin/bash
# -DNAIVE selects in each trap the wrong transformation that it guards against. The trap must notice.
source "$ROOT/testsuite/lib/script.sh"

directive() { sed -nE "s|^// \{ $1 \"(.*)\" \}$|\1|p" "$2"; }

# build SOURCE PROGRAM FLAG...
build() {
  local compiler=(run_cc) flags
  [[ $1 == *.c ]] || compiler=(run_cxx -std=c++17 -fPIC -DQT_NO_DEBUG)
  read -ra flags <<<"$(directive dg-options "$1") $(directive dg-pkg "$1" | xargs -r pkg-config --cflags --libs)"
  "${compiler[@]}" -O2 -DNDEBUG -pthread "${@:3}" "$1" -o "$2" "${flags[@]}" -lm
}

behaviour() {
  timeout 10 "$1"
  echo "exit status $?"
}

notices() { build "$1" right && build "$1" naive -DNAIVE && ! cmp -s <(behaviour ./right) <(behaviour ./naive); }

for trap in "$ROOT"/testsuite/traps/*.c*; do
  if grep -q NAIVE "$trap"; then check "${trap##*/}" notices "$trap"; fi
done
