// A delayed allocation that fails reaches the source's handler, and leaks nothing.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#define SEPARATE __attribute__((noinline))

enum { NUMBER_BYTES = 24 };
static int numbers_fail, alive, failures, from_other_allocator;

static void *allocate(size_t size) {
  if (numbers_fail && size == NUMBER_BYTES)
    return NULL;
  alive++;
  return malloc(size);
}

static void *allocate_elsewhere(size_t size) {
  from_other_allocator++;
  return allocate(size);
}

static void deallocate(void *memory) {
  alive -= memory != NULL;
  free(memory);
}

SEPARATE json_t *returns_null(int n) {
  json_t *sum = json_integer(0);
  if (!sum)
    return NULL;
  for (int i = 0; i < n; i++) {
    json_t *next = json_integer(json_integer_value(sum) + i); // { dg-optimized "unboxed" }
    json_decref(sum);
    if (!next)
      return NULL;
    sum = next;
  }
  return sum;
}

SEPARATE int reaches_handler(json_t *array, int x, int keep) {
  json_t *number = json_integer(x); // { dg-optimized "unboxed" }
  if (!number) {
    failures++;
    return -1;
  }
  if (keep)
    json_array_append_new(array, number);
  else
    json_decref(number);
  return 0;
}

SEPARATE json_t *handler_leaks_nothing(int n) {
  json_t *low = json_real(0), *high = json_real(1);
  if (!low || !high)
    goto failed;
  for (int i = 0; i < n; i++) {
    json_t *next =
        json_real(json_real_value(low) + json_real_value(high)); // { dg-optimized "unboxed" }
    if (!next)
      goto failed;
    json_decref(low);
    low = high;
    high = next;
  }
  json_t *pair = json_array();
  json_array_append_new(pair, low);
  json_array_append_new(pair, high);
  return pair;
failed:
  failures++;
  json_decref(low);
  json_decref(high);
  return NULL;
}

SEPARATE int handler_releases_once(json_t *array, json_t *scratch, int n) {
  json_t *sum = json_integer(0);
  if (!sum) {
    json_decref(scratch);
    return -1;
  }
  for (int i = 0; i < n; i++) {
    json_t *next = json_integer(json_integer_value(sum) + i); // { dg-optimized "unboxed" }
    json_decref(sum);
    sum = next;
    if (!sum) {
      json_decref(scratch);
      return -1;
    }
  }
  json_decref(scratch);
  json_array_append_new(array, sum);
  return 0;
}

SEPARATE int handler_in_the_loop(json_t *array, int n) {
  json_t *sum = json_integer(0);
  for (int i = 0; i < n; i++) {
    json_t *next = json_integer(json_integer_value(sum) + i); // { dg-optimized "unboxed" }
    json_decref(sum);
    if (!next)
      return -++failures;
    sum = next;
  }
  json_array_append_new(array, sum);
  return 0;
}

SEPARATE void handler_that_goes_on(json_t *array, int x, int keep) {
  json_t *number = json_integer(x); // { dg-missed "could not be handled as the source handles it" }
  if (!number)
    failures++;
  if (keep)
    json_array_append_new(array, number);
  else
    json_decref(number);
}

SEPARATE void allocator_changes(json_t *array, int x, int keep) {
  json_t *number = json_integer(x); // { dg-missed "alive across json_set_alloc_funcs" }
  json_set_alloc_funcs(allocate_elsewhere, deallocate);
  if (keep)
    json_array_append_new(array, number);
  else
    json_decref(number);
  json_set_alloc_funcs(allocate, deallocate);
}

int main(void) {
  json_set_alloc_funcs(allocate, deallocate);
  for (numbers_fail = 0; numbers_fail < 2; numbers_fail++) {
    json_t *array = json_array();
    json_array_append_new(array, returns_null(4));
    json_array_append_new(array, handler_leaks_nothing(5));
    printf("%d ", reaches_handler(array, 7, 1));
    printf("%d ", handler_releases_once(array, json_array(), 3));
    printf("%d ", handler_in_the_loop(array, 3));
    handler_that_goes_on(array, 8, 1);
    allocator_changes(array, 9, 1);
    json_dumpf(array, stdout, 0);
    json_decref(array);
    printf(" failures %d, alive %d, other %d\n", failures, alive, from_other_allocator);
  }
  return 0;
}
