// The original of a copy that holds no handle may be overwritten by an object of another type.
// { dg-do run }
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <stdio.h>
#include <new>
#include <stdlib.h>
struct Obj : boost::intrusive_ref_counter<Obj> {
  int v = 1;
};
struct Pt {
  long a;
  Pt(long a) : a(a) {}
  Pt(const Pt &o) : a(o.a) {}
};
__attribute__((noinline)) static long recycle(const Pt &p, void *where, int n) {
  new (where) double(1.0);
  return n ? p.a : 0;
}
__attribute__((noipa)) long run(Pt *p, boost::intrusive_ptr<Obj> &h, int n) {
  int k;
  {
    auto t = h;
    k = t->v;
  }
  Pt copy = *p;
  return recycle(copy, p, n) + k;
}
int main() {
  boost::intrusive_ptr<Obj> h(new Obj);
  printf("%ld\n", run(new (malloc(8)) Pt(5), h, 1));
}
