// A failure reaches the handler of its own site, although another site has none, or a simpler one.
// { dg-do run }
// { dg-pkg "jansson" }
#include "inputs/no-memory.h"

__attribute__((noipa)) int one_untested(long a, int keep, json_t **out) {
  json_t *x;
  if (a > 1) {
    x = json_integer(a * 2);
    if (!x)
      return -1;
  } else
    x = json_integer(a + 5);
  KEEP_OR_READ
}

__attribute__((noipa)) int one_releases(long a, int keep, json_t **out, json_t *y) {
  json_t *x;
  if (a > 1) {
    x = json_integer(a * 2);
    if (!x) {
      json_decref(y);
      return -1;
    }
  } else {
    x = json_integer(a + 5);
    if (!x)
      return -1;
  }
  KEEP_OR_READ
}

int main(void) {
  json_t *o, *y = json_incref(json_array());
  json_set_alloc_funcs(no_memory, free);
  int r = one_untested(3, 1, &o);
  one_releases(3, 1, &o, y);
  printf("%d %d\n", r, (int)y->refcount);
}
