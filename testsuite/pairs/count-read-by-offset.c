// A count may be read at an offset from a pointer to void.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>
__attribute__((noipa)) int count(gpointer o) {
  g_object_ref(o);
  int n = G_STRUCT_MEMBER(guint, o, G_STRUCT_OFFSET(GObject, ref_count));
  g_object_unref(o);
  return n;
}
int main(void) {
  printf("%d\n", count(g_object_new(G_TYPE_OBJECT, NULL)));
}
