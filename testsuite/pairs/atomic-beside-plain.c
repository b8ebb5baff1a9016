// An atomic retain that is performed late stays atomic, though a plain one comes first.
// { dg-pkg "gobject-2.0" }
// { dg-options "-fdump-tree-optimized" }
// { dg-final { scan-dump "atomic_fetch_add" optimized mixed } }
#include <glib-object.h>
typedef struct {
  GTypeInstance parent;
  int ref_count;
  int v;
} Foo;
void unk(void);
static inline void unref(Foo *f) {
  if (g_atomic_int_dec_and_test(&f->ref_count))
    g_type_free_instance((GTypeInstance *)f);
}
int mixed(Foo *fresh, Foo *shared, int n) {
  int s = 0;
  fresh->ref_count++;
  for (int i = 0; i < n; i++) {
    g_atomic_int_inc(&shared->ref_count);
    if (shared->v == i)
      unk();
    s += shared->v;
    unref(shared);
  }
  return s;
}
