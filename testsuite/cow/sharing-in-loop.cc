// Whatever may share or replace a buffer in the loop makes the next access check again.
// { dg-do run }
// { dg-options "-Wall -Wextra -fplugin-arg-rcopt-model=inputs/shared-buffer.toml" }
// { dg-variants "" "-DATOMIC_COUNT" "-DATOMIC_COUNT -O3 -g -fcompare-debug -fplugin-arg-rcopt-verify" }
#include "inputs/shared-buffer.h"

using Ints = Buffer<int>;

Ints saved;
Ints *watched;

OPAQUE void save_watched() {
  if (watched)
    saved = *watched;
}
OPAQUE void watch(Ints *buffer) {
  watched = buffer;
}
OPAQUE int next(int i) {
  return i + 1;
}

OPAQUE void copy_on_one_path(Ints &v, int n, int at) {
  for (int i = 0; i < n; ++i) { // { dg-optimized "removed 1 uniqueness check" }
    v[i] += 10;
    if (i == at)
      saved = v;
  }
}

OPAQUE void call_on_every_path(Ints &v, int n) {
  for (int i = 0; i < n; ++i) { // { dg-missed "save_watched.. at line .* may copy or change" }
    v[i] += 10;
    save_watched();
  }
}

OPAQUE void call_cannot_reach_local(int n) {
  Ints v(8);
  for (int i = 0; i < n; ++i) // { dg-optimized "removed 1 uniqueness check" }
    v[i] = next(i);
  show("local, whose address escapes only later", v);
}

OPAQUE void call_reaches_escaped_local(int n) {
  Ints v(8);
  watch(&v);
  for (int i = 0; i < n; ++i) { // { dg-missed "may copy or change" }
    v[i] = i + 1;
    if (next(i) < n - 1)
      save_watched();
    else
      next(i);
  }
  watch(nullptr);
}

OPAQUE void local_escapes_late_in_iteration(int n) {
  Ints v(8);
  for (int i = 0; i < n; ++i) {
    v[i] = i + 1;
    save_watched();
    v[i] = -1;
    if (i == 2)
      watch(&v);
  }
  watch(nullptr);
}

OPAQUE void keep(Ints copy) {
  saved.swap(copy);
}

// The inlined copy constructor is given the header, and never the local's address.
OPAQUE void local_is_copied_inline(int n, int at) {
  Ints v(8);
  for (int i = 0; i < n; ++i) { // { dg-optimized "removed 1 uniqueness check" }
    v[i] = next(i);
    if (i == at)
      keep(v);
  }
}

OPAQUE void local_is_copied_through_pointer(int n, bool first) {
  Ints a(8), b(8);
  const Ints &current = first ? a : b;
  for (int i = 0; i < n; ++i) { // { dg-optimized "removed 1 uniqueness check" }
    a[i] = 1;
    if (i == 2)
      keep(current);
  }
}

union Slot {
  Ints *buffer;
  unsigned long bits;
};

OPAQUE void pointer_changes_through_union(Buffer<Slot> &slots, unsigned long mask, int n, int k) {
  Slot *all = &slots[0];
  for (int i = 0; i < n; ++i) { // { dg-not-optimized "" }
    (*all[0].buffer)[i] = -1;
    all[k].bits ^= mask;
  }
}

OPAQUE void swap_between_passes(Ints &a, Ints &b, int n) {
  for (int pass = 0; pass < 3; ++pass) { // { dg-not-optimized "" }
    for (int i = 0; i < n; ++i)          // { dg-optimized "removed 1 uniqueness check" }
      a[i] += b.at(i) + 1;
    a.swap(b);
  }
}

OPAQUE void swap_rows(Buffer<Ints> &rows, int n) {
  for (int i = 0; i < n; ++i) { // { dg-optimized "; 1 kept" }
    rows[0][i] += 1;
    rows[0].swap(rows[1]);
  }
}

OPAQUE void bytes_may_be_the_handle(Ints &v, unsigned char *a, unsigned char *b, int n) {
  for (int i = 0; i < n; ++i) { // { dg-missed "the store at .* may change a container" }
    v[i] += 1;
#pragma GCC unroll 8
    for (unsigned k = 0; k < sizeof(Ints); ++k)
      std::swap(a[k], b[k]);
  }
}

OPAQUE void integers_cannot_be_the_handle(Ints &v, int *out, int n) {
  for (int i = 0; i < n && i < v.size(); ++i) // { dg-optimized "removed 1 uniqueness check" }
    out[i] = v[i];
}

OPAQUE void asm_may_do_anything(Ints &v, int n) {
  for (int i = 0; i < n; ++i) { // { dg-missed "an asm or a volatile access" }
    v[i] += 1;
    asm volatile("" ::: "memory");
  }
}

OPAQUE void call_between_repeats(Ints &v) {
  v[0] = 7; // { dg-not-optimized "" }
  save_watched();
  v[1] = 8;
}

int main() {
  const int n = next(7);
  const Ints ones(8, 1);
  Ints v(8), w(8);
  copy_on_one_path(v, n, 3);
  show("one path", saved);
  watch(&v);
  call_on_every_path(v, n);
  call_between_repeats(v);
  show("every path", saved);
  watch(nullptr);
  call_cannot_reach_local(n);
  call_reaches_escaped_local(n);
  show("escaped", saved);
  local_escapes_late_in_iteration(n);
  show("escaped late", saved);
  local_is_copied_inline(n, 3);
  show("copied inline", saved);
  local_is_copied_through_pointer(n, true);
  show("copied through a pointer", saved);
  Buffer<Slot> slots(1, {&v});
  pointer_changes_through_union(slots, slots.at(0).bits ^ Slot{&w}.bits, n, 0);
  show("through a union", w);
  swap_between_passes(v, w = ones, n);
  Buffer<Ints> rows(2, ones);
  swap_rows(rows, n);
  show("row", rows.at(1));
  w = ones;
  bytes_may_be_the_handle(v, reinterpret_cast<unsigned char *>(&v),
                          reinterpret_cast<unsigned char *>(&w), n);
  int out[8];
  integers_cannot_be_the_handle(v, out, n);
  asm_may_do_anything(v, out[0] & 7);
  show("v", v);
  show("ones", ones);
}
