#include "json.h"

#define EMPTY json_null()
#include "manual-support.h"

Ref make_value(unsigned long choice) {
  switch (choice % 4) {
  case 0:
    return json_pack("[i,f,b]", (int)choice, 0.5, 1);
  case 1:
    return json_real(choice * 0.25);
  default:
    return json_integer(integers[choice / 4 % 16]);
  }
}

void inspect(Ref value) {
  note(value->refcount);
  note(json_typeof(value));
  note(json_integer_value(value));
  mix_real(json_real_value(value));
}

static void alter(Ref value) {
  json_array_clear(value);
  json_integer_set(value, 3);
}

static void end_round(void) {}

void set_up(void) {}
