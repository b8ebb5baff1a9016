// The first retain of an object may not sink past a quiet callee, which has a pair of its own.
// { dg-do run }
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <stdio.h>
#define NI __attribute__((noinline))
struct Obj : boost::intrusive_ref_counter<Obj> {
  int v = 1;
  ~Obj() { puts("destroyed"); }
};
typedef boost::intrusive_ptr<Obj> P;
NI static int peek3(const P &h, int c) noexcept {
  if (c) {
  rare:
    __attribute__((cold, unused));
    P t = h;
    return t->v;
  }
  return 0;
}
NI static int sink(Obj *p) noexcept {
  int v = p->v;
  intrusive_ptr_release(p);
  return v;
}
__attribute__((noipa)) int run(Obj *raw, int c) noexcept {
  P h(raw);
  int k = peek3(h, c);
  k += sink(h.detach());
  puts("end");
  return k;
}
int main() {
  printf("%d\n", run(new Obj, 1));
}
