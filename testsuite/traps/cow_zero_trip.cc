// A loop that runs zero times must leave the buffer shared.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

__attribute__((noipa)) void scale(QVector<double> &v, int from, int to, double k) {
#ifdef NAIVE
  double *p = v.data();
#else
  QVector<double> &p = v;
#endif
  for (int i = from; i < to; ++i)
    p[i] *= k;
}

int main() {
  const QVector<double> base{1, 2, 3, 4};
  const int ranges[][2] = {{0, 4}, {2, 2}, {3, 1}, {3, 4}};
  for (const auto &r : ranges) {
    QVector<double> v = base;
    scale(v, r[0], r[1], 0.5);
    std::printf("[%d,%d) shared=%d same_data=%d last=%g\n", r[0], r[1], v.isSharedWith(base),
                v.constData() == base.constData(), v.at(3));
  }
}
