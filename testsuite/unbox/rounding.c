// A product that went through a box is rounded before it is added, even with fused multiply-add.
// { dg-do compile }
// { dg-pkg "glib-2.0" }
// { dg-options "-mfma" }
// { dg-final { scan-assembler-times "vfmadd" 1 } }
#include <glib.h>
#include <jv.h>

double through_a_pointer(double a, double b, double c) {
  g_autoptr(GVariant) product = g_variant_new_double(a * b); // { dg-optimized "unboxed" }
  return g_variant_get_double(product) + c;
}

double through_a_struct(double a, double b, double c) {
  return jv_number_value(jv_number(a * b)) + c; // { dg-optimized "unboxed" }
}

double in_plain_sight(double a, double b, double c) {
  g_autoptr(GVariant) factor = g_variant_new_double(a); // { dg-optimized "unboxed" }
  return g_variant_get_double(factor) * b + c;
}

__attribute__((optimize("fast-math"))) double with_liberties(double a, double b) {
  GVariant *sum = g_variant_new_double(a + b); // { dg-missed "-ffast-math" }
  const double result = g_variant_get_double(sum) - b;
  g_variant_unref(sum);
  return result;
}
