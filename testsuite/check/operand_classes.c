// One function for each class of operand. In another class, its warning would come or go.
// { dg-options "-fplugin-arg-rcopt-warn -fplugin-arg-rcopt-model=inputs/things.toml" }
// { dg-options "-fdump-ipa-all-details" }
#include "inputs/things.h"

void elsewhere(thing *it);
#define DEAD(name)                                                                                 \
  thing *name = thing_new();                                                                       \
  thing_unref(name)

int none(void) {
  DEAD(a);
  return a == 0;
}
// { dg-final { scan-dump {none of a in _\d+ = a_\d+ == 0B} rcopt-check } }

int instantaneous_use(void) {
  DEAD(b);
  return b->size; // { dg-warning "rcopt-use-after-release" }
}
// { dg-final { scan-dump {instantaneous use of b in} rcopt-check } }

int borrow(void) {
  thing *c = thing_new(); // { dg-warning "rcopt-leak" }
  return thing_size(c);
}
// { dg-final { scan-dump {  borrow of c in} rcopt-check } }

int nested_borrow(void) {
  thing *d = thing_new();
  thing *first = thing_first(d);
  thing_unref(d);
  return thing_size(first); // { dg-warning "rcopt-use-after-release" }
}
// { dg-final { scan-dump {nested borrow of d in} rcopt-check } }

int interior_pointer(void) {
  thing *e = thing_new();
  int *size = &e->size;
  thing_unref(e);
  return *size; // { dg-warning "rcopt-use-after-release" }
}
// { dg-final { scan-dump {interior pointer of e in} rcopt-check } }

void forwarding_borrow(thing *list) {
  thing *f = thing_first(list);
  thing *copy = f;
  thing_unref(copy); // { dg-warning "rcopt-over-release" }
}
// { dg-final { scan-dump {forwarding borrow of f in} rcopt-check } }

void reborrow(thing *list, int wanted) {
  thing *g = 0;
  if (wanted)
    g = thing_first(list);
  thing_unref(g); // { dg-warning "rcopt-over-release" }
}
// { dg-final { scan-dump {reborrow of g in} rcopt-check } }

int end_of_borrow(thing *h) {
  thing_ref(h);
  thing_unref(h);
  return h->size;
}
// { dg-final { scan-dump {end of borrow of h in} rcopt-check } }

void forwarding_consume(thing **out) {
  thing *i = thing_new();
  *out = i;
}
// { dg-final { scan-dump {forwarding consume of i in} rcopt-check } }

void destroying_consume(void) {
  DEAD(j);
  thing_unref(j); // { dg-warning "rcopt-over-release" }
}
// { dg-final { scan-dump {destroying consume of j in} rcopt-check } }

long bitwise_escape(void) {
  thing *k = thing_new();
  return (long)k;
}
// { dg-final { scan-dump {bitwise escape of k in} rcopt-check } }

void pointer_escape(void) {
  thing *l = thing_new(), *m = thing_new();
  elsewhere(l);
  __asm__ volatile("" : : "r"(m));
}
// { dg-final { scan-dump {pointer escape of l in elsewhere} rcopt-check } }
// { dg-final { scan-dump {pointer escape of m in __asm__} rcopt-check } }
