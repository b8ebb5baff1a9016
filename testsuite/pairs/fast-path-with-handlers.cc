// The copy of a fast path leaves out the dispatch to exception handlers.
// { dg-do compile }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
void may_throw();
__attribute__((noinline)) static int check(int i) {
  if (i == 3)
    throw 2.0;
  if (i == 9)
    throw 1;
  return i;
}
struct Ref {
  void *p;
  Ref(void *o) : p(g_object_ref(o)) {}
  ~Ref() { g_object_unref(p); }
};
int f(void *o, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    try {
      Ref r(o);
      try {
        s += check(i);
        if (i & 1)
          may_throw();
        Ref r2(o);
        s += check(i - 1);
      } catch (double) {
        s++;
      }
    } catch (...) {
      s--;
    }
  return s;
}
