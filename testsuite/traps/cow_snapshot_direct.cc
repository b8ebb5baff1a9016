// A copy taken on some iterations shares the buffer again, so the next write must detach again.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

__attribute__((noinline)) QList<int> prefix_sums(QList<int> &v, int checkpoint_at) {
  QList<int> checkpoint;
  const int n = v.size();
#ifdef NAIVE
  int *p = v.data();
#else
  QList<int> &p = v;
#endif
  for (int i = 1; i < n; ++i) {
    p[i] += v.at(i - 1);
    if (i == checkpoint_at)
      checkpoint = v;
  }
  return checkpoint;
}

static void show(const char *label, const QList<int> &v) {
  std::printf("%s:", label);
  for (int x : v)
    std::printf(" %d", x);
  std::puts("");
}

int main() {
  for (int at : {-1, 2, 5}) {
    QList<int> v{1, 2, 3, 4, 5, 6};
    show("checkpoint", prefix_sums(v, at));
    show("result", v);
  }
}
