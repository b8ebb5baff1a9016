// When no iteration writes, an early detach shows up as extra element copies.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

static int copies;

struct Sample {
  int value;
  Sample(int v) : value(v) {}
  Sample(const Sample &o) : value(o.value) { ++copies; }
  Sample &operator=(const Sample &) = default;
};

__attribute__((noinline)) void clamp(QList<Sample> &v, int limit) {
  const int n = v.size();
  if (n == 0)
    return;
#ifdef NAIVE
  Sample *p = v.data();
#else
  QList<Sample> &p = v;
#endif
  for (int i = 0; i < n; ++i)
    if (v.at(i).value > limit)
      p[i].value = limit;
}

int main() {
  const QList<Sample> base{3, 9, 4, 7};
  for (int limit : {100, 8, 0}) {
    QList<Sample> v = base;
    copies = 0;
    clamp(v, limit);
    std::printf("limit %d: %d copies, v[1]=%d\n", limit, copies, v.at(1).value);
  }
}
