// One phi merges an integer box, a real box and NULL, and each accessor yields zero for the wrong
// kind.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <stdio.h>

__attribute__((noinline)) static void halve(long long n) {
#ifdef NAIVE
  double v = n < 0 ? 0 : n / 2.0;
  printf("%lld: integer %lld real %g number %g\n", n, (long long)v, v, v);
#else
  json_t *v;
  if (n < 0)
    v = NULL;
  else if (n % 2 == 0)
    v = json_integer(n / 2);
  else
    v = json_real(n / 2.0);
  printf("%lld: integer %lld real %g number %g\n", n, (long long)json_integer_value(v),
         json_real_value(v), json_number_value(v));
  json_decref(v);
#endif
}

int main(void) {
  static const long long inputs[] = {8, 7, -1, (1LL << 60) + 2};
  for (int i = 0; i < 4; i++)
    halve(inputs[i]);
  return 0;
}
