#!/bin/bash
# In a browser, the report shows remarks beside the source, and markup in the source as text.
source "$ROOT/testsuite/lib/script.sh"

source='<marked> & co.cc'
sed 's|++i)$|& // <img src=x onerror="document.title=1"></table>|' "$ROOT/docs/examples/smooth.cc" >"$source"
read -ra qt < <(pkg-config --cflags Qt6Core)
run_cxx "-fplugin=$PLUGIN" -O2 -fPIC -fsave-optimization-record "${qt[@]}" -c "$source"
capture "$ROOT/scripts/rcopt" report . --html report.html

browser=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync '--host-resolver-rules=MAP * ~NOTFOUND' "--user-data-dir=$PWD/profile")
[ "$EUID" -ne 0 ] || browser+=(--no-sandbox)
timeout 120 "${browser[@]}" --dump-dom "file://$PWD/report.html" >page.html

check "the remark stands in the row of its line" \
  grep -qE '<td class="code">[^<]*(for|out\[i\])[^<]*</td><td><p class="optimized">' page.html
check "markup in the source is text" grep -qF '&lt;img src=x' page.html
check "markup makes no element" test "$(grep -cE '<(img|marked)' page.html)" -eq 0
check "no script ran" grep -qF '<title>rcopt report</title>' page.html
