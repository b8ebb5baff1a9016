#include "gvariant.h"

#define EMPTY g_variant_ref_sink(g_variant_new_byte(0))
#include "manual-support.h"

static void on_free(gpointer data) {
  note(-2);
}

Ref make_value(unsigned long choice) {
  const unsigned which = choice / 4 % 16;
  switch (choice % 4) {
  case 0:
    return g_variant_ref_sink(g_variant_new_from_data(G_VARIANT_TYPE_DOUBLE, &reals[which],
                                                      sizeof(double), TRUE, on_free, NULL));
  case 1:
    return g_variant_ref_sink(g_variant_new_string("text"));
  case 2:
    return g_variant_ref_sink(g_variant_new_double(reals[which]));
  default:
    return g_variant_ref_sink(g_variant_new_int32(integers[which]));
  }
}

void inspect(Ref value) {
  note(g_variant_is_floating(value));
  note(g_variant_classify(value));
  if (IS_DOUBLE(value))
    mix_real(g_variant_get_double(value));
  else if (!g_variant_is_container(value))
    note(g_variant_hash(value));
}

static void alter(Ref value) {}

static void end_round(void) {}

void set_up(void) {}
