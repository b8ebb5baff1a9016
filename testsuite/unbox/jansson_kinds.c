// A web of integers, reals, constants and null answers each accessor as the library does.
// { dg-do run }
// { dg-pkg "jansson" }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include <jansson.h>
#include <math.h>
#include <stdio.h>

static json_t *make(int kind, double x) {
  switch (kind) {
  case 0:
    return json_integer(isfinite(x) ? x : 0); // { dg-optimized "unboxed a JSON number" }
  case 1:
    return json_real(x); // { dg-optimized "unboxed a JSON number" }
  case 2:
    return json_boolean(x > 1);
  case 3:
    return json_null();
  default:
    return NULL;
  }
}

__attribute__((noinline)) void describe(int kind, double x, double y) {
  json_t *value = make(kind, x), *alias = json_incref(value);
  const int set_real = json_real_set(alias, y), set_integer = json_integer_set(alias, 3);
  const long long integer = json_integer_value(value);
  const double real = json_real_value(value), number = json_number_value(value);
  const int tests = json_is_number(value) + 2 * json_is_true(value) + 4 * json_is_null(value);
  json_decref(alias);
  json_decref(value);
  printf("%d %d %lld %g %g %d\n", set_real, set_integer, integer, real, number, tests);
}

__attribute__((noinline)) int equals_its_copy(double x, json_t *other) {
  json_t *value = json_real(x), *copy = json_copy(value); // { dg-optimized "unboxed" }
  const int result = json_equal(value, copy) + 2 * json_equal(copy, other);
  json_decref(value);
  json_decref(copy);
  return result;
}

int main(void) {
  static const double samples[] = {0.5, 8, INFINITY, NAN};
  json_t *others[] = {json_real(8), json_integer(8), json_string("8"), NULL};
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      for (int kind = 0; kind < 5; kind++)
        describe(kind, samples[i], samples[j]);
      printf("%d\n", equals_its_copy(samples[i], others[j]));
    }
  return 0;
}
