// A callee that consumes its argument, also through recursion.
// { dg-do run }
// { dg-pkg "jansson" }
// { dg-options "-fdump-tree-optimized" }
#include <jansson.h>
#include <stdio.h>

#define NOINLINE __attribute__((noinline))

NOINLINE static long total(json_t *value) {
  long sum = json_integer_value(value);
  for (size_t i = 0; i < json_array_size(value); i++)
    // { dg-optimized "calls a clone of total" .+1 }
    sum += total(json_incref(json_array_get(value, i)));
  json_decref(value);
  return sum;
}

NOINLINE long borrowed_total(json_t *value) {
  return total(json_incref(value));
}
// { dg-final { scan-dump-not "atomic" optimized borrowed_total } }

NOINLINE long barrier_before_call(json_t *array) {
  json_t *first = json_incref(json_array_get(array, 0));
  json_array_remove(array, 0);
  // { dg-not-optimized "calls a clone" .+1 }
  return total(first);
}

int main(void) {
  json_t *tree = json_pack("[[i,i],[[i],i]]", 1, 2, 3, 4);
  printf("%ld\n", borrowed_total(tree));
  printf("%zu %zu\n", tree->refcount, json_array_get(tree, 0)->refcount);
  printf("%ld\n", barrier_before_call(tree));
  printf("%ld\n", total(tree));
  return 0;
}
