// A delayed allocation that fails does not go to the handler of another site.
// { dg-do run }
// { dg-pkg "jansson" }
#include "inputs/no-memory.h"

__attribute__((noinline)) int f(int twice, long a, int keep, json_t **out) {
  json_t *x;
  if (twice) {
    x = json_integer(a * 2);
    if (!x)
      return -1;
  } else {
    x = json_integer(a + 1);
    if (!x)
      return -2;
  }
  KEEP_OR_READ
}

int main(void) {
  json_t *o;
  json_set_alloc_funcs(no_memory, free);
  printf("%d %d\n", f(0, 1, 1, &o), f(1, 1, 1, &o));
}
