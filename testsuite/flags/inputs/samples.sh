# shellcheck shell=bash
# Builds the two samples of this folder with given flags, and compares them with a plain build.
# shellcheck source=testsuite/lib/script.sh
. "$ROOT/testsuite/lib/script.sh"

SAMPLES=$ROOT/testsuite/flags/inputs
read -ra c_libraries < <(pkg-config --cflags --libs gobject-2.0 jansson)
read -ra cxx_libraries < <(pkg-config --cflags --libs Qt6Core | sed 's/-I/-isystem /g')
with_plugin=("-fplugin=$PLUGIN" -fchecking=2 -Wall -Wextra -Werror -fopt-info-optimized=remarks)

# build c|cxx FLAG...: the output is `program`, unless a flag says otherwise.
build() {
  rm -f remarks
  if [ "$1" = c ]; then
    capture run_cc "$SAMPLES/counted.c" -o program "${@:2}" "${c_libraries[@]}"
  else
    capture run_cxx -std=c++17 -fPIC -DQT_NO_DEBUG "$SAMPLES/handles.cc" -o program "${@:2}" "${cxx_libraries[@]}"
  fi
}

prints_as_plain() { ASAN_OPTIONS=detect_leaks=0 ./program | diff "expected.$1" -; }

# agrees c|cxx FLAG...: it builds without a warning, and prints what the plain build does.
agrees() { build "$1" "${with_plugin[@]}" "${@:2}" && prints_as_plain "$1"; }

# Both kinds of change that the sample is there for were made in its last build.
was_optimised() {
  local second=unbox
  [ "$1" = c ] || second='uniqueness check'
  grep -q 'rcopt: .*retain/release pair' remarks && grep -q "rcopt: .*$second" remarks
}

optimises() { agrees "$@" && was_optimised "$1"; }

for language in c cxx; do
  build $language && ./program >expected.$language
done
