// Under LTO, an accessor from another file is inlined and its check leaves the loop.
// { dg-do run }
// { dg-options "-DATOMIC_COUNT -fplugin-arg-rcopt-model=inputs/shared-buffer.toml -flto" }
// { dg-additional-sources "inputs/grid.cc" }
#include "inputs/grid.h"

OPAQUE void fill(Grid &grid, int n) {
  for (int x = 1; x < n; ++x) // { dg-optimized "removed .* uniqueness checks from the loop" }
    grid.blend(x, 1, 0);
  for (int x = 1; x < n; ++x) // { dg-optimized "removed .* uniqueness checks from the loop" }
    grid.blend(x, 0, 1);
}

int main() {
  Grid grid = {Buffer<Buffer<int>>(2, Buffer<int>(8, 1))};
  const Grid before = grid;
  fill(grid, 8);
  show("after", grid.rows.at(0));
  show("before", before.rows.at(0));
}
