// GVariant's kinds, floating references and type tests.
// { dg-do run }
// { dg-pkg "glib-2.0" }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include <glib.h>
#include <stdio.h>

#define SEPARATE __attribute__((noinline))

#define ROUND_TRIP(kind, x, y)                                                                     \
  do {                                                                                             \
    g_autoptr(GVariant) a = g_variant_ref_sink(g_variant_new_##kind(x));                           \
    g_autoptr(GVariant) b = g_variant_take_ref(g_variant_new_##kind(y));                           \
    printf("%g %c %s %d %d %d\n", (double)g_variant_get_##kind(a), g_variant_classify(a),          \
           g_variant_get_type_string(a), g_variant_is_of_type(a, G_VARIANT_TYPE_INT32),            \
           g_variant_equal(a, b), g_variant_is_floating(b));                                       \
  } while (0)

#define ORDER(kind, x, y)                                                                          \
  do {                                                                                             \
    g_autoptr(GVariant) a = g_variant_new_##kind(x), b = g_variant_new_##kind(y);                  \
    printf("%d ", g_variant_compare(a, b));                                                        \
  } while (0)

SEPARATE void every_kind(gint64 x, gint64 y) {
  ROUND_TRIP(boolean, x, y); // { dg-optimized "unboxed a GVariant" }
  ROUND_TRIP(byte, x, y);    // { dg-optimized "unboxed a GVariant" }
  ROUND_TRIP(int16, x, y);
  ROUND_TRIP(uint16, x, y);
  ROUND_TRIP(int32, x, y);
  ROUND_TRIP(uint32, x, y);
  ROUND_TRIP(int64, x, y);
  ROUND_TRIP(uint64, x, y);
  ROUND_TRIP(handle, x, y);
  ROUND_TRIP(double, x * -1.0, y); // { dg-optimized "unboxed a GVariant" }
  ORDER(int32, x, y);              // { dg-optimized "unboxed a GVariant" }
  ORDER(uint32, x, y);
  ORDER(int64, x, y);
  ORDER(uint64, x, y);
  ORDER(double, x / (double)y, y);
}

SEPARATE GVariant *escapes_with_its_references(int n, int sink, int extra) {
  GVariant *value = g_variant_new("i", 0);
  for (int i = 0; i < n; i++) {
    gint32 old;
    g_variant_get(value, "i", &old);
    g_clear_pointer(&value, g_variant_unref);
    value = g_variant_new("i", old + i); // { dg-optimized "unboxed a GVariant" }
  }
  if (sink)
    g_variant_ref_sink(value);
  if (extra)
    g_variant_ref_sink(g_variant_ref(value));
  return value;
}

int main(void) {
  static const gint64 samples[] = {0, 1, -1, 256, 70000, G_MININT32, G_MAXINT64};
  for (unsigned i = 0; i < G_N_ELEMENTS(samples); i++)
    for (unsigned j = 0; j < G_N_ELEMENTS(samples); j++)
      every_kind(samples[i], samples[j]);
  for (int flags = 0; flags < 4; flags++) {
    const int sink = flags & 1, extra = flags >> 1;
    GVariant *value = escapes_with_its_references(5, sink, extra);
    printf("%d", g_variant_is_floating(value));
    for (int references = 1 + extra * (1 + sink); references > 0; references--) {
      printf(" %d", g_variant_get_int32(value));
      g_variant_unref(value);
    }
  }
  return 0;
}
