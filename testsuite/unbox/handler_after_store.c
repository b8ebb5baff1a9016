// A delayed allocation that fails does not go to a handler whose state has moved on.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static void *no_memory(size_t n) {
  return NULL;
}
int depth;
__attribute__((noinline)) int f(long a, int keep, json_t **out) {
  depth++;
  json_t *x = json_integer(a * 2);
  if (!x) {
    depth--;
    return -1;
  }
  depth--;
  if (keep) {
    *out = x;
    return 0;
  }
  int r = json_integer_value(x);
  json_decref(x);
  return r;
}

int main(void) {
  json_t *o;
  json_set_alloc_funcs(no_memory, free);
  int r = f(1, 1, &o);
  printf("%d %d\n", r, depth);
}
