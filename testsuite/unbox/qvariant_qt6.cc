// Each modelled call on a QVariant of Qt 6 gives what the library gives.
// { dg-do run }
// { dg-pkg "Qt6Core" }
// { dg-env "MALLOC_PERTURB_=85" }
// { dg-env "GLIBC_TUNABLES=glibc.malloc.tcache_count=0" }
// { dg-options "-Wno-deprecated-declarations" }
// { dg-final { scan-remarks "variants.h:\[0-9:\]+ optimized: rcopt: unboxed a QVariant .loop depth" } }
#include "inputs/variants.h"
