#!/bin/bash
# The benchmark prints its table, and publishes into a copy of the pages.
source "$ROOT/testsuite/lib/script.sh"

cp -R "$ROOT"/{README.md,bench,docs,include} .
bench() { python3 bench/run.py --cxx "$CXX $TEST_FLAGS" --plugin "$PLUGIN" --runs 1 "$@"; }

check "three times stand side by side" prints '^\| jansson/geo_fence +\| +pairs( \| +[0-9.]+ s( +[0-9.]+x)?){3} \|$' \
  bench --publish geo_fence
check "the README gets the chart" grep -qF '(docs/speed-up.svg)' README.md
check "the chart is XML" python3 -c 'import xml.dom.minidom as dom; dom.parse("docs/speed-up.svg")'
check "the new table replaces the old one" test "$(grep -cE '^\| [a-z0-9_]+/' docs/performance.md)" -eq 1

printf '// pass: cow\n#include <stdio.h>\nint main(void) {\n#ifdef BY_HAND\nputs("");\n#endif\n}\n' >bench/programs/jq/differs.c
check "a different output is a failure" refuses "jq/differs: the by hand build prints something else" bench differs
