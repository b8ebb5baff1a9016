#include "jq-values.h"

#define EMPTY jv_null()
#include "manual-support.h"

Ref make_value(unsigned long choice) {
  switch (choice % 4) {
  case 0:
    return jv_number(reals[choice / 4 % 16]);
  case 1:
    return jv_string("text");
  default:
    return jv_array_append(jv_array(), make_value(choice / 4));
  }
}

void inspect(Ref value) {
  note(jv_get_refcnt(value));
  note(jv_get_kind(value));
  if (IS_NUMBER(value))
    mix_real(jv_number_value(value));
  for (int i = 0; IS_ARRAY(value) && i < jv_array_length(jv_copy(value)); i++) {
    Ref element = jv_array_get(jv_copy(value), i);
    inspect(element);
    jv_free(element);
  }
}

static void alter(Ref value) {}

static void end_round(void) {}

void set_up(void) {}
