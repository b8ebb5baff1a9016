// What a pragma says of a loop holds for its fast copy.
// { dg-options "-DATOMIC_COUNT -fplugin-arg-rcopt-model=inputs/shared-buffer.toml -fvect-cost-model=dynamic -fopenmp-simd -fdump-tree-vect-details -fdump-rtl-loop2_unroll-details" }
#include "inputs/shared-buffer.h"

extern "C" void independent(Buffer<float> &to, Buffer<float> &from, int n) {
#pragma GCC ivdep
  for (int i = 0; i < n; ++i)
    to[i] += from[i];
}

extern "C" void simd(Buffer<float> &to, Buffer<float> &from, int n) {
#pragma omp simd
  for (int i = 0; i < n; ++i)
    to[i] += from[i];
}

extern "C" void unrolled(Buffer<float> &to, int n) {
#pragma GCC unroll 4
  for (int i = 0; i < n; ++i)
    to[i] += to[i / 2];
}

// { dg-final { scan-dump "vectorized 1 loops" vect simd } }
// { dg-final { scan-dump "vectorized 1 loops" vect independent } }
// { dg-final { scan-dump-not "versioning for alias" vect independent } }
// { dg-final { scan-dump-times "loop unrolled 3 times" 1 loop2_unroll unrolled } }
