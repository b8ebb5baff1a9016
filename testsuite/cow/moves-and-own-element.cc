// The original keeps an element alive that its copy is given as an argument.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

struct Pt {
  long x, y, z;
};
__attribute__((noinline)) QList<Pt> make() {
  return QList<Pt>(100, Pt{1, 2, 3});
}
__attribute__((noinline)) long f() {
  QList<Pt> v = make();
  QList<Pt> neighbour = make(); // so that realloc cannot grow in place
  QList<Pt> c = v;
  c.resize(1000, c.at(0));
  return c.at(999).x;
}

int main() {
  printf("%ld\n", f());
}
