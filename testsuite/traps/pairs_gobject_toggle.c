// With a toggle reference installed, even an adjacent ref and unref run a callback each.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

static void toggled(gpointer data, GObject *obj, gboolean is_last) {
  printf("wrapper is now %s\n", is_last ? "weak" : "strong");
}

__attribute__((noinline)) static const char *type_name(GObject *obj) {
#ifdef NAIVE
  GType type = G_OBJECT_TYPE(obj);
#else
  g_object_ref(obj);
  GType type = G_OBJECT_TYPE(obj);
  g_object_unref(obj);
#endif
  return g_type_name(type);
}

int main(void) {
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_add_toggle_ref(obj, toggled, NULL);
  puts(type_name(obj));
  g_object_unref(obj);
  puts(type_name(obj));
  g_object_remove_toggle_ref(obj, toggled, NULL);
  return 0;
}
