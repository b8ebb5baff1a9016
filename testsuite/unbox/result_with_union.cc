// A result that is built in registers keeps all the bytes of a union.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVariant>
#include <cstdio>

struct W {
  int kind;
  union {
    long double real;
    __int128 whole;
  };
  W(long double x) : kind(0), real(x) {}
  W(__int128 x) : kind(1), whole(x) {}
  ~W() {}
};
__attribute__((noinline)) W f(int n) {
  QVariant p(0);
  for (int i = 0; i < n; i++)
    p = QVariant(p.toInt() + i);
  int s = p.toInt();
  if (s != 0)
    return W((__int128)s << 100);
  return W(1.0L);
}

int main() {
  printf("%ld\n", (long)(f(12).whole >> 100));
}
