// A language binding installs the toggle reference, so nothing in this file names the function that
// adds it.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
// { dg-options "-ldl" }
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glib-object.h>
#include <stdio.h>

typedef void (*ToggleFunc)(GObject *, GToggleNotify, gpointer);

static void toggled(gpointer data, GObject *obj, gboolean is_last) {
  printf("wrapper is now %s\n", is_last ? "weak" : "strong");
}

__attribute__((noinline)) static GType type_of(GObject *obj) {
#ifdef NAIVE
  return G_OBJECT_TYPE(obj);
#else
  g_object_ref(obj);
  GType type = G_OBJECT_TYPE(obj);
  g_object_unref(obj);
  return type;
#endif
}

int main(void) {
  ToggleFunc wrap = (ToggleFunc)dlsym(RTLD_DEFAULT, "g_object_add_toggle_ref");
  ToggleFunc unwrap = (ToggleFunc)dlsym(RTLD_DEFAULT, "g_object_remove_toggle_ref");
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  wrap(obj, toggled, NULL);
  g_object_unref(obj);
  puts(g_type_name(type_of(obj)));
  unwrap(obj, toggled, NULL);
  return 0;
}
