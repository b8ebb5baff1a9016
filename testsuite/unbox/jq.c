// Numbers in jq's values stay in registers, and every other value still goes to the library.
// { dg-do run }
// { dg-options "-ljq" }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include <jv.h>
#include <math.h>

static jv plus(jv a, jv b) {
  if (jv_get_kind(a) != JV_KIND_NUMBER || jv_get_kind(b) != JV_KIND_NUMBER) {
    jv_free(a);
    return b;
  }
  return jv_number(jv_number_value(a) + jv_number_value(b)); // { dg-optimized "unboxed a jv" }
}

__attribute__((noinline)) jv sum_of(jv array) {
  jv sum = jv_number(0);
  jv_array_foreach(array, i, item) {
    sum = plus(sum, item);
  }
  jv_free(array);
  return sum;
}

__attribute__((noinline)) int facts(double x, double y) {
  jv a = jv_number(x), b = jv_number(y), less = jv_bool(x < y); // { dg-optimized "unboxed a jv" }
  return jv_is_integer(a) + 2 * jv_equal(jv_copy(a), jv_copy(b)) + 4 * jv_get_kind(less) +
         32 * jv_cmp(a, b);
}

__attribute__((noinline)) double in_an_array(int n) {
  jv slots[2] = {jv_number(1), jv_null()};
  slots[1] = jv_number(n); // { dg-optimized "unboxed a jv" }
  return jv_number_value(slots[n & 1]) + jv_number_value(slots[1]);
}

int main(void) {
  printf("%g ", in_an_array(2));
  static const double samples[] = {0, -0.0, 1e-30, 2.5, 7, 2147483647.5, 1e18, INFINITY, NAN};
  jv text = jv_string("text");
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 8; j++)
      printf("%d ", facts(samples[i], samples[j]));
  jv_dump(sum_of(JV_ARRAY(jv_number(1), jv_number(2.5))), 0);
  jv_dump(sum_of(JV_ARRAY(jv_number(1), jv_copy(text), jv_true(), jv_number(4), jv_number(5))), 0);
  printf(" %d\n", jv_get_refcnt(text));
  return 0;
}
