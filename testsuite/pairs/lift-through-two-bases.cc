// Two releases of one object through different bases must not both wait.
// { dg-do run }
// { dg-options "-Wno-free-nonheap-object" }
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <stdio.h>
int dead;
struct Base : boost::intrusive_ref_counter<Base> {
  virtual ~Base() { dead++; }
};
struct Other {
  long x;
  virtual ~Other() {}
};
struct Der : Other, Base {};
boost::intrusive_ptr<Der> gd;
boost::intrusive_ptr<Base> gb;
__attribute__((noipa)) void step(int i) noexcept {
  if (i == 2) {
    gd.reset();
    gb.reset();
  }
}
__attribute__((noipa)) int run(int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    s += dead;
    auto a = gd;
    auto b = gb;
    step(i);
  }
  return s;
}
int main() {
  gd = new Der;
  gb = gd;
  printf("%d\n", run(4));
}
