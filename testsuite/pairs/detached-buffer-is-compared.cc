// A detach stays if the buffer may be compared with another handle's.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

using V = QVector<int>;
__attribute__((noinline)) int f(V &orig, V &other, bool self) {
  V c = orig;
  int s = 0;
  for (int x : c)
    s += x;
  const V &r = self ? c : other;
  return s * 10 + r.isSharedWith(c);
}

int main() {
  V o{1, 2, 3};
  printf("%d\n", f(o, o, false));
}
