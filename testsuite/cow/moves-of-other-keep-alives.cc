// A copy may keep a buffer alive however it was made, and wherever the pointer came from.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

using L = QVector<int>;
#define NOIPA __attribute__((noipa))
#define REST                                                                                       \
  v = L();                                                                                         \
  L t = keep;                                                                                      \
  t[0] = 50;                                                                                       \
  return first + t.at(0) - 50;
static const int &front(const L &v) {
  return v.at(0);
}
NOIPA L fetch(L &v) {
  return v;
}
NOIPA int by_value(L v, const int &first) {
  L keep = v;
  REST
}
NOIPA int by_helper() {
  L v{1, 2};
  const int &first = front(v);
  L keep = v;
  REST
}
NOIPA int by_mid(L &v, const int &first) {
  L keep = v.mid(0);
  REST
}
NOIPA int by_unknown(L &v, const int &first) {
  L keep = fetch(v);
  REST
}
int main() {
  L a{1, 2}, b{1, 2}, c{1, 2};
  const int &first = a.at(0);
  printf("%d %d %d %d\n", by_value(std::move(a), first), by_helper(), by_mid(b, b.at(0)),
         by_unknown(c, c.at(0)));
}
