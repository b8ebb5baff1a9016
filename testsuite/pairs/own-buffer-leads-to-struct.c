// A pointer to a struct's own buffer leads back to the struct.
// { dg-do run }
// { dg-pkg "glib-2.0" }
#include <glib.h>
#include <stddef.h>
#include <stdio.h>
struct S {
  GBytes *b;
  char *cur;
  char buf[16];
};
__attribute__((noipa)) void poke(char *p) {
  struct S *s = (void *)(p - offsetof(struct S, buf));
  g_bytes_unref(s->b);
  s->b = g_bytes_new("12345678", 8);
}
#define SIZE(b)                                                                                    \
  ({                                                                                               \
    GBytes *t = g_bytes_ref(b);                                                                    \
    int n = g_bytes_get_size(t);                                                                   \
    g_bytes_unref(t);                                                                              \
    n;                                                                                             \
  })
int main(void) {
  struct S x;
  x.b = g_bytes_new("1", 1);
  x.cur = x.buf;
  int s = SIZE(x.b);
  poke(x.cur);
  s += SIZE(x.b);
  g_bytes_unref(x.b);
  printf("%d\n", s);
}
