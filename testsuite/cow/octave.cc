// Octave's arrays, each starting out shared. Their checks are sequentially consistent loads.
// { dg-do run }
// { dg-pkg "octave" }
// { dg-options "-Wall -Wextra -fdump-tree-optimized" }
#include <octave/octave-config.h>

#include <octave/boolMatrix.h>
#include <octave/dMatrix.h>
#include <cstdio>

#define OPAQUE __attribute__((noipa))

OPAQUE void eliminate(Matrix &a, octave_idx_type k) {
  for (octave_idx_type j = k + 1; j < a.cols(); j++)   // { dg-optimized "from the loop" }
    for (octave_idx_type i = k + 1; i < a.rows(); i++) // { dg-optimized "removed 4 .* loop .loop" }
      a(i, j) -= a(i, k) * a(k, j) / a(k, k);
}

// An index has the type of a dimension.
OPAQUE void count(Array<octave_idx_type> &bins, boolMatrix &marks) {
  for (octave_idx_type i = 0; i < bins.rows(); i++) { // { dg-optimized "removed 2 .* loop .loop" }
    bins(i, 1) += i;
    marks(i, 0) = i & 1;
  }
}

// A dim_vector hands out references to its dimensions.
OPAQUE octave_idx_type shrink(Matrix &a, dim_vector &shape, octave_idx_type &rows) {
  octave_idx_type i = 0;
  for (; i < shape(0); i++) { // { dg-optimized "from the loop" }
    a(i) = 0;
    --rows;
  }
  return i;
}

extern "C" OPAQUE void keeps_its_ordering(Matrix *all, int n) {
  for (int i = 0; i < n; i++) // { dg-optimized "removed 1 .*; 1 kept" }
    all[i](0) += all[i](1);
}
// { dg-final { scan-dump-not {MEM <long unsigned int> \[\(char \*\)} optimized keeps_its_ordering } }

static Matrix doubled(Matrix a, int i) {
  a(i, i) *= 2;
  return a;
}

OPAQUE double value_style(const Matrix &start) {
  Matrix a = start;
  for (int i = 0; i < 9; i++)
    a = doubled(a, i % 4); // { dg-optimized "turned the last copy of 'a' into a move" }
  return a(0, 0) + a.rows();
}

int main() {
  Matrix given(4, 4, 1.0);
  for (int i = 0; i < 4; i++)
    given(i, i) = 3 + i;
  Matrix all[] = {given, given};
  eliminate(all[0], 0);
  keeps_its_ordering(all, 2);
  const Array<octave_idx_type> zeros(dim_vector(4, 2), 0);
  Array<octave_idx_type> bins = zeros;
  boolMatrix marks(4, 1, false);
  count(bins, marks);
  dim_vector shape(8, 2);
  std::printf("%g %g %g %ld %ld %d\n", given(3, 3), all[0](3, 3), all[1](0), long(zeros(3, 1)),
              long(bins(3, 1)), marks(3, 0));
  std::printf("%ld %g\n", long(shrink(all[1], shape, shape(0))), value_style(given));
}
