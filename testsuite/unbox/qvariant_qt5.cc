// Each modelled call on a QVariant of Qt 5 gives what the library gives.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-options "-Wno-deprecated-declarations" }
// { dg-final { scan-remarks "variants.h:\[0-9:\]+ optimized: rcopt: unboxed a QVariant .loop depth" } }
#include "inputs/variants.h"
