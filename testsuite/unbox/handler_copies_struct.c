// A handler that copies a struct must find it as it was at its test.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static void *no_memory(size_t n) {
  (void)n;
  return NULL;
}
#define REST                                                                                       \
  if (keep) {                                                                                      \
    *out = x;                                                                                      \
    return 0;                                                                                      \
  }                                                                                                \
  int r = json_integer_value(x);                                                                   \
  json_decref(x);                                                                                  \
  return r;
struct position {
  long line, a, b, c;
} current, error_at;
__attribute__((noipa)) int f(long a, int keep, json_t **out) {
  json_t *x = json_integer(a * 2);
  if (!x) {
    error_at = current;
    return -1;
  }
  current.line = 77;
  REST
}

int main(void) {
  json_t *o;
  json_set_alloc_funcs(no_memory, free);
  int r = f(1, 1, &o);
  printf("%d %ld\n", r, error_at.line);
}
