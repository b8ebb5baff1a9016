// A pointer that was read from a handle may have a count of zero by the time it is retained.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-options "-fPIC" }
#include <QtCore/qshareddata.h>
#include <stdio.h>
struct D : QSharedData {
  int v = 1;
  ~D() { puts("destroyed"); }
};
typedef QExplicitlySharedDataPointer<D> P;
static inline D *disown(P &h) {
  D *p = h.take();
  p->ref.deref();
  return p;
}
__attribute__((noipa)) int rewrap(P &h) {
  P t(disown(h));
  return t->v;
}
int main() {
  P h(new D);
  printf("%d\n", rewrap(h));
}
