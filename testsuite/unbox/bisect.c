// `bisect` counts each site as one change.
// { dg-do compile }
// { dg-pkg "glib-2.0" }
// { dg-options "-fplugin-arg-rcopt-bisect=1" }
#include <glib.h>

int first_change_only(int x) {
  // { dg-note "change 1: unbox a GVariant" .+1 }
  GVariant *a = g_variant_new_int32(x);     // { dg-optimized "unboxed" }
  GVariant *b = g_variant_new_int32(x + 1); // { dg-not-optimized "unboxed" }
  const int sum = g_variant_get_int32(a) + g_variant_get_int32(b);
  g_variant_unref(a);
  g_variant_unref(b);
  return sum;
}
