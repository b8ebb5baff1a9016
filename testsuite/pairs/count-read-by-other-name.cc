// A count may be read through a reference, a pointer to a member, a union or a copy of an array.
// { dg-do run }
#include <boost/intrusive_ptr.hpp>
#include <cstdio>

using boost::intrusive_ptr;
#define COUNTED(T)                                                                                 \
  friend void intrusive_ptr_add_ref(T *p) {                                                        \
    ++p->refs;                                                                                     \
  }                                                                                                \
  friend void intrusive_ptr_release(T *p) {                                                        \
    if (--p->refs == 0)                                                                            \
      delete p;                                                                                    \
  }
class A {
  int refs = 0;

public:
  const int &count() const { return refs; }
  COUNTED(A)
};
struct B {
  int refs = 0;
  COUNTED(B)
};
struct U {
  union {
    int refs = 0;
    unsigned bits;
  };
  COUNTED(U)
};
struct Pool {
  B slot[2];
};
B global{1};
const int *watch = &global.refs;
#define LOOP(read)                                                                                 \
  int s = 0;                                                                                       \
  while (n--) {                                                                                    \
    auto q = p;                                                                                    \
    s += read;                                                                                     \
  }                                                                                                \
  return s;
#define NOIPA __attribute__((noipa))
NOIPA int getter(const intrusive_ptr<A> &p, const int &count, int n){LOOP(count)} NOIPA
    int member(const intrusive_ptr<B> &p, int B::*m, int n){LOOP((*q).*m)} NOIPA
    int initialiser(const intrusive_ptr<B> &p, int n){LOOP(*watch)} NOIPA
    int in_union(const intrusive_ptr<U> &p, int n){LOOP(q->bits)} NOIPA
    int in_array(const intrusive_ptr<B> &p, Pool *from, Pool *to, int n) {
  LOOP((*to = *from, 1))
}
int main() {
  intrusive_ptr<A> a(new A);
  intrusive_ptr<B> b(new B);
  intrusive_ptr<U> u(new U);
  static Pool pool{{{1}, {1}}}, snapshot;
  auto *g = new intrusive_ptr<B>(&global, false), *s = new intrusive_ptr<B>(pool.slot, false);
  in_array(*s, &pool, &snapshot, 10);
  printf("%d %d %d %d %d\n", getter(a, a->count(), 10), member(b, &B::refs, 10),
         initialiser(*g, 10), in_union(u, 10), snapshot.slot[0].refs);
}
