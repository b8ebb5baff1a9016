// The container pointer is null, and only another container's sharing test keeps the loop from
// touching it.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

static int shared_rows;

__attribute__((noipa)) void note_shared() {
  ++shared_rows;
}

__attribute__((noipa)) void count_private(const QVector<QVector<int>> &rows, QVector<int> *tally,
                                          int n) {
#ifdef NAIVE
  int *slot = tally->data();
#endif
  for (int i = 0; i < n; ++i) {
    if (rows[i].isDetached())
#ifdef NAIVE
      ++slot[0];
#else
      ++(*tally)[0];
#endif
    else
      note_shared();
  }
}

int main() {
  const QVector<QVector<int>> rows(3, QVector<int>(2));
  count_private(rows, nullptr, rows.size());
  std::printf("%d shared rows\n", shared_rows);
}
