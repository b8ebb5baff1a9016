#!/bin/bash
# `rcopt report` on made-up records: merging, ranking, escaping and bad input.
source "$ROOT/testsuite/lib/script.sh"

rcopt() { "$ROOT/scripts/rcopt" "$@"; }

# remark KIND FILE LINE MESSAGE [QUALITY COUNT]
remark() {
  printf '{"kind": "%s", "location": {"file": "%s", "line": %s}, "message": ["rcopt: %s\\n"],' "${@:1:4}"
  printf '"count": {"quality": "%s", "value": %s}}' "${5:-guessed_local}" "${6:-1000000}"
}

# record NAME REMARK...
record() {
  local IFS=,
  mkdir -p "$(dirname "$1")"
  echo "[{}, [], [${*:2}]]" | gzip >"$1.opt-record.json.gz"
}

printf 'one\n<script>alert("x")</script> & caf\xe9\nthree\n' >shared.h
record build/a/a.cc "$(remark success ../../shared.h 2 'in a header (loop depth 1)')" \
  "$(remark failure gone.cc 7 'shallow <b>')" '{"kind": "success", "message": ["loop vectorized"]}'
record build/b.cc "$(remark success ../shared.h 2 'in a header (loop depth 2)')" \
  "$(remark failure gone.cc 9 'deep (loop depth 3)')"

check "copies merge across files, without GCC's own remarks" prints "^1 optimised, 2 missed, in 2 files$" rcopt report build
check "a merged remark has its deepest loop" prints "loop depth 2 +shared.h:2: in a header$" rcopt report build
check "the deepest loop comes first" omits shallow rcopt report build --top 1
json() { rcopt report "$1" --json | python3 -c "import json, sys; r = json.load(sys.stdin)['remarks']; assert $2, r"; }
check "JSON counts the copies" json build "(r[1]['copies'], r[1]['count'], r[1]['file']) == (2, None, '$PWD/shared.h')"

record profiled/a.cc "$(remark failure a.cc 1 'deep (loop depth 3)' precise 5)" "$(remark failure a.cc 2 hot precise 4)"
record profiled/b.cc "$(remark failure a.cc 2 hot precise 4)"
check "summed profile counts outrank depth" json profiled "[(x['message'], x['count']) for x in r] == [('hot', 8), ('deep', 5)]"

capture rcopt report build --html page.html
check "source text stays text" grep -qF '&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt; &amp; caf' page.html
check "messages stay text" grep -qF 'shallow &lt;b&gt;' page.html
check "a missing source is explained" grep -qF -e '--source-dir' page.html

check "a missing folder" refuses "absent: not a folder" rcopt report absent
mkdir empty
check "no records" refuses "compile again with -fsave-optimization-record" rcopt report empty
record silent/a.cc
check "no remarks" prints "no remark of rcopt" rcopt report silent
check "an unwritable page" refuses "absent/page.html" rcopt report build --html absent/page.html
head -c 30 build/b.cc.opt-record.json.gz >build/cut.opt-record.json.gz
check "a truncated record" refuses "cut.opt-record.json.gz: not an optimisation record" rcopt report build
