// Past its budget the pass gives up some boxes, and says so.
// { dg-do compile }
// { dg-pkg "glib-2.0" }
#include <glib.h>

// Each box is of one of two kinds, which makes 2**12 states.
#define MAKE(i) GVariant *v##i = bits >> i & 1 ? g_variant_new_int32(i) : g_variant_new_byte(i);
#define DROP(i) sum += g_variant_classify(v##i), g_variant_unref(v##i);
#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)

int too_many_states(int bits) {
  int sum = 0;
  EACH(MAKE) // { dg-missed "too many copies" }
  EACH(DROP)
  return sum;
}
