// Bytes stored through a downcast of shared data may be those of a container.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QSharedData>
#include <QVector>
#include <cstdio>

using V = QVector<int>;
struct Base : QSharedData {
  int n = 0;
  virtual ~Base() {}
};
struct Derived : Base {
  V a, b;
};
struct H {
  QExplicitlySharedDataPointer<Base> d;
};
__attribute__((noinline)) void f(H &h, V &v, int n) {
  for (int i = 0; i < n; i++) {
    v[i] += 1;
    Derived *d = static_cast<Derived *>(h.d.data());
    char *x = (char *)&d->a, *y = (char *)&d->b;
#pragma GCC unroll 24
    for (unsigned k = 0; k < sizeof(V); k++) {
      char t = x[k];
      x[k] = y[k];
      y[k] = t;
    }
  }
}

int main() {
  Derived *d = new Derived;
  H h{QExplicitlySharedDataPointer<Base>(d)};
  d->a = V(4, 0);
  d->b = V(4, 10);
  f(h, d->a, 4);
  for (int x : qAsConst(d->a))
    printf("%d ", x);
  for (int x : qAsConst(d->b))
    printf("%d ", x);
  puts("");
}
