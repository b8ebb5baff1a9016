#!/bin/bash
# `rcopt models` lists the bundled models, and says what each name of a user's model matches.
source "$ROOT/testsuite/lib/script.sh"

models() { "$ROOT/scripts/rcopt" models --plugin "$PLUGIN" --compiler "$CC $TEST_FLAGS" "$@"; }
check "the bundled models are listed" prints "^jansson/counts +counted, harmless$" models

cat >pool.cc <<'END'
namespace pool {
struct Item { int refs; void hold(); void drop(int); };
int size(Item *);
}
int use(pool::Item *item) { item->hold(); item->drop(1); return item->refs + size(item); }
END
cat >pool.toml <<'END'
format = 1
[[counted]]
retain = "pool::Item::hold()"
release = "pool::Item::drop()"
count = "Item::{refs,reffs}"
[harmless]
functions = ["size", "unheard_of"]
END
check "a name that does not match is a failure" refuses "^2 matched, 4 did not$" models pool.toml pool.cc
printed() { grep -qF -e "$1" <<<"$output"; }
check "a match" printed "pool.toml:3: matched: pool::Item::hold()"
check "other parameters" printed "pool.toml:4: no match: 'pool::Item::drop()'; the file has pool::Item::drop(int)"
check "a misspelt field" printed "pool.toml:5: no match: 'Item::reffs'; did you mean 'Item::refs'?"
check "a missing namespace" printed "pool.toml:7: no match: 'size'; did you mean 'pool::size'?"
check "nothing near" printed "'unheard_of'; the file uses nothing like it"

printf 'format = 1\n[layout]\nItem = ["other"]\n[harmless]\nfunctions = "pool::size"\n' >layout.toml
check "a layout that does not fit" refuses "the whole model is off: 'Item' has other fields" models layout.toml pool.cc
check "a missing source" refuses "absent.cc" models pool.toml absent.cc
check "no source" refuses "give a source file" models pool.toml
