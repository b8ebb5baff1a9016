// A read-only local copy is the only thing that makes a write to the original detach.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

__attribute__((noinline)) void rotate_right(QList<int> &v) {
#ifdef NAIVE
  const QList<int> &before = v;
#else
  const QList<int> before = v;
#endif
  const int n = before.size();
  for (int i = 0; i < n; ++i) {
    const int moved = before[(i + n - 1) % n];
    v[i] = moved;
  }
}

int main() {
  QList<int> v{10, 20, 30, 40};
  rotate_right(v);
  for (int i = 0; i < v.size(); ++i)
    std::printf("%d\n", v.at(i));
}
