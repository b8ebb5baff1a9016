// Handles that are structs, and callees that consume their arguments.
// { dg-do run }
// { dg-options "-ljq" }
#include <jv.h>
#include <stdio.h>

#define NOINLINE __attribute__((noinline))

NOINLINE static int is_string(jv value) {
  const int result = jv_get_kind(value) == JV_KIND_STRING;
  jv_free(value);
  return result;
}

NOINLINE static int count_strings(const jv *values, int count) {
  int found = 0;
  for (int i = 0; i < count; i++)
    // { dg-optimized "calls a clone of is_string" .+1 }
    found += is_string(jv_copy(values[i]));
  return found;
}

NOINLINE static int across_consumer(jv array) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  jv held = jv_copy(array);
  const int length = jv_array_length(jv_copy(held));
  jv_free(held);
  return length;
}

// The call consumes the only other reference.
NOINLINE static int consumer_drops_owner(jv array) {
  // { dg-not-optimized "" .+1 }
  jv held = jv_copy(array);
  const int length = jv_array_length(array);
  const int kind = jv_get_kind(held);
  jv_free(held);
  return length + kind;
}

// The copy is what keeps the update from happening in place.
NOINLINE static int copy_forces_new_array(jv *array) {
  // { dg-not-optimized "" .+1 }
  jv before = jv_copy(*array);
  *array = jv_array_set(*array, 0, jv_number(9));
  jv first = jv_array_get(jv_copy(before), 0);
  jv_free(before);
  return jv_get_kind(first);
}

int main(void) {
  jv array = JV_ARRAY(jv_null(), jv_string("b"));
  const jv values[] = {array, jv_string("a"), jv_number(1)};
  printf("%d %d\n", count_strings(values, 3), across_consumer(array));
  printf("%d %d\n", jv_get_refcnt(array), jv_get_refcnt(values[1]));
  printf("%d\n", copy_forces_new_array(&array));
  printf("%d\n", consumer_drops_owner(array));
  return 0;
}
