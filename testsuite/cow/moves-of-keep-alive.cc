// A copy that keeps a buffer alive for a reference into its original is not moved from.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

__attribute__((noinline)) static int own_reference() {
  QList<int> first(4, 1);
  const int &kept = first.at(1);
  QList<int> keep = first;
  first = QList<int>(2, 0);
  QList<int> changed = keep; // { dg-missed "may keep a buffer alive" }
  changed[1] = 2;
  return kept;
}

__attribute__((noinline)) static int callers_reference(QList<int> &list, const int &kept) {
  QList<int> keep = list;
  list = QList<int>(2, 0);
  QList<int> changed = keep; // { dg-missed "may keep a buffer alive" }
  changed[1] = 2;
  return kept;
}

int main() {
  QList<int> list(4, 1);
  std::printf("%d %d\n", own_reference(), callers_reference(list, list.at(1)));
}
