// The loop copies a second reference parameter, which in one call names the vector being written.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

__attribute__((noinline)) void fade(QVector<int> &out, const QVector<int> &watched,
                                    QVector<int> *frames, int n) {
#ifdef NAIVE
  int *p = out.data();
#else
  QVector<int> &p = out;
#endif
  for (int i = 0; i < n; ++i) {
    p[i] /= 2;
    frames[i] = watched;
  }
}

int main() {
  for (bool same : {false, true}) {
    QVector<int> levels{80, 60, 40}, other{7, 8, 9};
    QVector<int> frames[3];
    fade(levels, same ? levels : other, frames, 3);
    for (const QVector<int> &f : frames)
      std::printf("%d %d %d\n", f[0], f[1], f[2]);
  }
}
