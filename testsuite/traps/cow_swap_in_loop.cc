// Swapping two handles changes no reference count yet puts a shared buffer under the written one.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

__attribute__((noinline)) void diffuse(QVector<int> &next, QVector<int> &prev, int steps) {
  const int n = next.size();
#ifdef NAIVE
  next.detach();
#endif
  for (int s = 0; s < steps; ++s) {
    for (int i = 0; i < n; ++i) {
      const int mixed = prev.at(i) + prev.at((i + 1) % n);
#ifdef NAIVE
      const_cast<int *>(next.constData())[i] = mixed;
#else
      next[i] = mixed;
#endif
    }
    next.swap(prev);
  }
}

int main() {
  const QVector<int> initial{1, 0, 0, 2};
  QVector<int> prev = initial, next(4);
  diffuse(next, prev, 3);
  for (int i = 0; i < 4; ++i)
    std::printf("%d %d\n", initial[i], prev.at(i));
}
