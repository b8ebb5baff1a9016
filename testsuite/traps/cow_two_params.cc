// Source and destination may be one handle, so detaching the destination can move the source too.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

__attribute__((noinline)) void smear(QList<int> &dst, const QList<int> &src, int n) {
#ifdef NAIVE
  const int *in = src.constData();
  int *out = dst.data();
  for (int i = 1; i < n; ++i)
    out[i] = in[i - 1] + in[i];
#else
  for (int i = 1; i < n; ++i) {
    const int sum = src[i - 1] + src[i];
    dst[i] = sum;
  }
#endif
}

static void show(const QList<int> &v) {
  for (int x : v)
    std::printf("%d ", x);
  std::puts("");
}

int main() {
  const QList<int> original{1, 1, 1, 1, 1};
  QList<int> sibling = original;
  smear(sibling, original, 5); // two handles, one buffer
  show(sibling);
  QList<int> self = original;
  smear(self, self, 5); // one handle, buffer shared with a third party
  show(self);
  show(original);
}
