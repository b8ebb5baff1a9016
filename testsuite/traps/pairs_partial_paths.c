// The retain and the release are guarded by different conditions and match on only some paths.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <stdio.h>

__attribute__((noipa)) static long long read_value(json_t *v, int acquire, int release) {
#ifdef NAIVE
  (void)acquire, (void)release;
  return json_integer_value(v);
#else
  if (acquire)
    json_incref(v);
  long long n = json_integer_value(v);
  if (release)
    json_decref(v);
  return n;
#endif
}

int main(void) {
  json_t *v = json_integer(12);
  static const int calls[][2] = {{1, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}};
  for (int i = 0; i < 5; i++) {
    long long n = read_value(v, calls[i][0], calls[i][1]);
    printf("value %lld, references %zu\n", n, v->refcount);
  }
  json_decref(v);
  return 0;
}
