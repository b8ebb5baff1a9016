// On a floating object ref_sink adds no reference, so ref_sink followed by unref destroys it.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

static void gone(gpointer name) {
  printf("%s finalized\n", (char *)name);
}

static GObject *make(char *name) {
  GObject *obj = g_object_new(G_TYPE_INITIALLY_UNOWNED, NULL);
  g_object_set_data_full(obj, "name", name, gone);
  return obj;
}

__attribute__((noinline)) static GType inspect(GObject *obj) {
#ifdef NAIVE
  GType type = G_OBJECT_TYPE(obj);
#else
  g_object_ref_sink(obj);
  GType type = G_OBJECT_TYPE(obj);
  g_object_unref(obj);
#endif
  return type;
}

int main(void) {
  GObject *owned = g_object_ref_sink(make("owned"));
  puts(g_type_name(inspect(owned)));
  puts(g_type_name(inspect(make("temporary"))));
  g_object_unref(owned);
  return 0;
}
