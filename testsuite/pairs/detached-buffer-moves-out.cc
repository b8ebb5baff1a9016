// A detach stays if the buffer outlives its variable.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

using V = QVector<int>;
__attribute__((noinline)) int snapshot(V &orig, int *p) {
  V keep;
  {
    V c = orig;
    c.detach();
    keep = std::move(c);
  }
  p[0] = 99;
  int s = 0;
  for (int i = 0; i < keep.size(); i++)
    s += keep.at(i);
  return s;
}

__attribute__((noinline)) int observe(V &orig) {
  V keep;
  {
    V c = orig;
    c.detach();
    keep.swap(c);
  }
  return orig.isDetached() * 100 + keep.size();
}

int main() {
  V a{1, 2, 3}, b{1, 2, 3};
  printf("%d %d\n", snapshot(a, a.data()), observe(b));
}
