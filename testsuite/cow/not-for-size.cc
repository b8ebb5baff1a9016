// Nothing is copied in code that is optimised for size, or when the pass is off.
// { dg-options "-DATOMIC_COUNT -fplugin-arg-rcopt-model=inputs/shared-buffer.toml" }
// { dg-variants "-Os" "-DCOLD" "-fplugin-arg-rcopt-disable=cow" "-fplugin-arg-rcopt-bisect=0" }
#include "inputs/shared-buffer.h"

#ifdef COLD
__attribute__((cold))
#endif
void scale(Buffer<int> &v, int n) {
  for (int i = 0; i < n; ++i) // { dg-not-optimized "" }
    v[i] *= v[0];
}

// { dg-final { check-unchanged } }
