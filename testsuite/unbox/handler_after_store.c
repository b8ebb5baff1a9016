// A delayed allocation that fails does not go to a handler whose state has moved on.
// { dg-do run }
// { dg-pkg "jansson" }
#include "inputs/no-memory.h"

int depth;
__attribute__((noinline)) int f(long a, int keep, json_t **out) {
  depth++;
  json_t *x = json_integer(a * 2);
  if (!x) {
    depth--;
    return -1;
  }
  depth--;
  KEEP_OR_READ
}

int main(void) {
  json_t *o;
  json_set_alloc_funcs(no_memory, free);
  int r = f(1, 1, &o);
  printf("%d %d\n", r, depth);
}
