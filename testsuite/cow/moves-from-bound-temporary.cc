// A temporary that a reference or a structured binding keeps alive is a variable like any other.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QByteArray>
#include <QVector>
#include <cstdio>

using V = QVector<int>;
__attribute__((noinline)) V make() {
  V v(4);
  v[0] = 1;
  return v;
}
struct R {
  V data;
  int n;
};
__attribute__((noinline)) R make_pair() {
  return {make(), 4};
}
__attribute__((noinline)) QByteArray bytes(char c) {
  return QByteArray(4, c);
}
__attribute__((noinline)) int extended() {
  auto &&t = make();
  const int *p = t.constData();
  V v = std::move(t);
  V c = v;
  c[0] = 50;
  return *p + c.at(0);
}

__attribute__((noinline)) int binding() {
  auto [d, n] = make_pair();
  const int *p = d.constData();
  V v = std::move(d);
  V c = v;
  c[0] = 50;
  return *p + c.at(0);
}

__attribute__((noinline)) int swapped(int n) {
  auto &&t = bytes('a');
  QByteArray v = bytes('b');
  int s = 0;
  for (int i = 0; i < n; i++) {
    QByteArray c = v;
    c.data()[0] = 'z';
    s = s * 10 + c.size();
    v = std::move(t);
  }
  return s;
}

int main() {
  printf("%d %d %d\n", extended(), binding(), swapped(4));
}
