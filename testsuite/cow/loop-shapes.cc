// Each shape of loop loses its checks, and detaches exactly as often as before.
// { dg-do run }
// { dg-options "-Wall -Wextra -fplugin-arg-rcopt-model=inputs/shared-buffer.toml" }
// { dg-variants "" "-DATOMIC_COUNT -O3 -g -fcompare-debug" "-DATOMIC_COUNT -fplugin-arg-rcopt-verify" }
#include "inputs/shared-buffer.h"

#include <algorithm>

using Ints = Buffer<int>;

OPAQUE void several_containers(Ints &sum, Ints &a, Ints &b, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "removed 3 uniqueness checks from the loop .loop" }
    sum[i] = a[i] + b[i];
}

OPAQUE void downward(Ints &v, int n) {
  for (int i = n - 1; i > 0; --i) // { dg-optimized "removed 2 uniqueness checks" }
    v[i - 1] += v[i];
}

OPAQUE void conditional_write(Ints &v, const Ints &limits, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "1 made once, on first use" }
    if (limits.at(i) > 4)
      v[i] = 0;
}

OPAQUE void exit_before_second_container(Ints &to, Ints &from) {
  for (int i = 0; from[i] < 6; ++i) // { dg-optimized "removed 3 .* loop .loop" }
    to[i] = from[i];
}

OPAQUE void indices_from_data(Ints &counts, Ints &keys, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "removed 2 uniqueness checks" }
    ++counts[keys[i] & 7];
}

OPAQUE void references_through_min(Ints &v, int n) {
  for (int i = 1; i < n; ++i) // { dg-optimized "removed 3 uniqueness checks" }
    v[i] = std::min(v[i - 1], v[i]);
}

OPAQUE void short_inner_loop(Ints &v, int n, int width) {
  for (int i = 0; i + width <= n; i += width) // { dg-optimized "removed 1 .* loop .loop" }
    for (int k = 0; k < width; ++k)           // { dg-optimized "removed 1 uniqueness check" }
      v[i + k] += k;
}

OPAQUE void condition_in_inner_loop(Ints &v, const Ints &keys, int n) {
  for (int i = 0; i < n; ++i)   // { dg-optimized "made once, on first use" }
    for (int k = 0; k < i; ++k) // { dg-not-optimized "" }
      if (keys.at(k) & 1)
        ++v[k];
}

OPAQUE void row_by_row(Buffer<Ints> &rows, int n) {
  for (int y = 1; y < n; ++y)   // { dg-optimized "removed 1 .*; 2 kept" }
    for (int x = 0; x < n; ++x) // { dg-optimized "removed 4 uniqueness checks" }
      rows[y][x] += rows[y - 1][x] + x;
}

OPAQUE void column_by_column(Buffer<Ints> &rows, int n, int x) {
  for (int y = 0; y < n; ++y) // { dg-optimized "removed 3 .*; 1 kept" }
    rows[y][x] += rows[y][0];
}

OPAQUE void narrow_and_wide_elements(Buffer<char> &bytes, Buffer<long long> &sums) {
  for (int i = 0; i < bytes.size(); ++i) { // { dg-optimized "removed 3 .* loop .loop" }
    bytes[i] ^= 3;
    sums[i] += bytes[i];
  }
}

OPAQUE void straight_line(Ints &v, int i, int j) {
  std::swap(v[i], v[j]); // { dg-optimized "removed 1 repeat" }
}

struct Node {
  Ints values;
  Node *next;
};

OPAQUE void along_a_list(Node *node, Ints &totals) {
  for (; node; node = node->next) // { dg-optimized "; 1 kept" }
    totals[0] += node->values[0] + node->values[1];
}

int main() {
  Ints ramp(8);
  for (int i = 0; i < 8; ++i)
    ramp[i] = i;
  for (int n : {0, 1, 2, 3, 8}) {
    Ints a = ramp, b = ramp, c = ramp;
    several_containers(a, b, c, n);
    several_containers(b, b, b, n);
    downward(c = a, n);
    show("downward", c);
    conditional_write(c = b, ramp, n);
    show("conditional", c);
    exit_before_second_container(c = a, b = ramp);
    indices_from_data(b = c, c, n);
    references_through_min(a = b, n);
    short_inner_loop(b = a, 8, n + 1);
    condition_in_inner_loop(a = b, ramp, n);
    straight_line(b = a, 1, 5);
    show("a", a);
    show("b", b);
    Buffer<Ints> rows(8, ramp);
    row_by_row(rows, n);
    Buffer<Ints> columns = rows;
    column_by_column(columns, n, 2);
    show("row", rows.at(2));
    show("column", columns.at(2));
    Buffer<char> bytes(n, 'x'), same_bytes = bytes;
    Buffer<long long> sums(n);
    narrow_and_wide_elements(bytes, sums);
    show("sums", sums);
    Node last = {ramp, nullptr}, first = {a, &last};
    along_a_list(&first, c = ramp);
    show("totals", c);
  }
}
