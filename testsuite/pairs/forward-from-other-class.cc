// Members of one class that are copied into another are no object of that other class.
// { dg-do run }
// { dg-options "-O3" }
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <stdio.h>
struct Obj : boost::intrusive_ref_counter<Obj> {
  int v = 1;
};
struct Num {
  double x;
  Num(double x) : x(x) {}
  Num(const Num &o) : x(o.x) {}
};
struct alignas(16) Vec {
  Num a, b;
};
struct Body {
  long id;
  Num a, b;
};
__attribute__((noinline)) double dot(const Vec &v, double s) {
  typedef double V __attribute__((vector_size(16)));
  V r = {v.a.x, v.b.x};
  r = r * (V){s, 5};
  r = r * r;
  return r[0] / r[1];
}
__attribute__((noipa)) int run(Body *n, boost::intrusive_ptr<Obj> &h, double s) {
  int k;
  {
    auto t = h;
    k = t->v;
  }
  Vec v{n->a, n->b};
  return dot(v, s) + k;
}
int main() {
  boost::intrusive_ptr<Obj> h(new Obj);
  printf("%d\n", run(new Body{1, 2, 3}, h, 2));
}
