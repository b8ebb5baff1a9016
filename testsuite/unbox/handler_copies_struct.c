// A handler that copies a struct must find it as it was at its test.
// { dg-do run }
// { dg-pkg "jansson" }
#include "inputs/no-memory.h"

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
  KEEP_OR_READ
}

int main(void) {
  json_t *o;
  json_set_alloc_funcs(no_memory, free);
  int r = f(1, 1, &o);
  printf("%d %ld\n", r, error_at.line);
}
