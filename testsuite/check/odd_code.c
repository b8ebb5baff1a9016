// Constructs that the checker cannot follow make it silent, and never make it fail.
// { dg-options "-fplugin-arg-rcopt-warn -fplugin-arg-rcopt-model=inputs/things.toml" }
// { dg-options "-fopenmp" }
#include "inputs/things.h"
#include <setjmp.h>
#include <stdarg.h>

typedef long pair __attribute__((vector_size(16)));

pair in_vector(void) {
  return (pair){(long)thing_new(), 0} == (pair){1, 2};
}

void in_variable_array(int n) {
  struct {
    char padding[n];
    thing *it;
  } box;
  thing *all[n];
  all[n - 1] = box.it = thing_new();
  thing_unref(all[n - 1]);
}

void across_longjmp(jmp_buf place) {
  thing *volatile it = thing_new();
  if (setjmp(place))
    thing_unref(it);
}

static void release_all(int n, ...) {
  va_list all;
  va_start(all, n);
  while (n--)
    thing_unref(va_arg(all, thing *));
  va_end(all);
}

void through_varargs(void) {
  release_all(1, thing_new());
}

void through_computed_goto(int which) {
  static void *places[] = {&&first, &&second};
  thing *it = thing_new();
  goto *places[which];
first:
  it->size++;
second:
  thing_unref(it);
}

void in_parallel(int n) {
  thing *it = thing_new();
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    thing_size(it);
  thing_unref(it);
}

#define MAYBE(n) thing *it##n = thing_size(list) ? thing_new() : 0;
#define DROP(n) thing_unref(it##n);
#define TEN(each, n)                                                                               \
  each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)          \
      each(n##8) each(n##9)

// 2^30 paths. The budget ends the search, and the bug on those that were followed is still found.
void too_many_paths(thing *list) {
  thing_size(list); // { dg-missed "only some paths" }
  TEN(MAYBE, 1);
  TEN(MAYBE, 2);
  TEN(MAYBE, 3);
  TEN(DROP, 1);
  TEN(DROP, 2);
  TEN(DROP, 3);
  thing_new(); // { dg-warning "rcopt-leak" }
}
