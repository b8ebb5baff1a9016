// The outer list is unique but all of its rows start out sharing one buffer.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

using Grid = QList<QList<int>>;

__attribute__((noinline)) Grid times_table(int rows, int cols) {
  Grid g(rows, QList<int>(cols, 0));
#ifdef NAIVE
  g[0].detach();
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < cols; ++c)
      const_cast<int *>(g.at(r).constData())[c] = (r + 1) * (c + 1);
#else
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < cols; ++c)
      g[r][c] = (r + 1) * (c + 1);
#endif
  return g;
}

int main() {
  const Grid g = times_table(4, 3);
  for (const QList<int> &row : g) {
    for (int x : row)
      std::printf("%3d", x);
    std::puts("");
  }
}
