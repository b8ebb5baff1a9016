// A struct that points into itself is not lent as a copy.
// { dg-do run }
#include <cstdio>
#include <memory>
#include <string>

struct N {
  int v;
};
struct Rec {
  std::string s;
  std::shared_ptr<N> p;
  __attribute__((noinline)) Rec(const std::string &x) : s(x) {}
  __attribute__((noinline)) ~Rec() {}
};
__attribute__((noinline)) static int first(const Rec &r) {
  return r.s[0];
}
__attribute__((noinline)) int f(const std::string &x, int n) {
  Rec r(x);
  int t = 0;
  for (int i = 0; i < n; i++) {
    r.p = std::make_shared<N>(N{i});
    t += r.p->v;
    r.p.reset();
  }
  r.s[0] = 'Z';
  return t * 1000 + first(r);
}

int main() {
  printf("%d\n", f("abc", 3));
}
