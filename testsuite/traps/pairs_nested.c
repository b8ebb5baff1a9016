// Either of two nested pairs is redundant given the other, but removing both frees the object
// early.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

#ifdef NAIVE
#define HOLD(o) ((void)(o))
#define UNHOLD(o) ((void)(o))
#else
#define HOLD(o) g_object_ref(o)
#define UNHOLD(o) g_object_unref(o)
#endif

static void gone(gpointer name) {
  printf("%s finalized\n", (char *)name);
}

static inline void detach(GHashTable *table, GObject *child) {
  HOLD(child);
  g_hash_table_remove(table, "child");
  puts("detached");
  UNHOLD(child);
}

__attribute__((noinline)) static void close_child(GHashTable *table) {
  GObject *child = g_hash_table_lookup(table, "child");
  HOLD(child);
  detach(table, child);
  UNHOLD(child);
  puts("closed");
}

int main(void) {
  GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  GObject *child = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_set_data_full(child, "name", "child", gone);
  g_hash_table_insert(table, "child", child);
  close_child(table);
  g_hash_table_unref(table);
  return 0;
}
