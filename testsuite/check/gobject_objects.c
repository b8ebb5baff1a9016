// Creating, storing and handing over plain and floating GObjects.
// { dg-pkg "gobject-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <glib-object.h>

typedef struct {
  GObject *model;
  GObject *child;
} Panel;

GObject *bad_new_named(const char *name) {
  // { dg-warning "rcopt-leak" .+1 }
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  if (name[0] == '\0')
    return NULL;
  g_object_set_data_full(obj, "name", g_strdup(name), g_free);
  return obj;
}

GObject *good_new_named(const char *name) {
  g_autoptr(GObject) obj = g_object_new(G_TYPE_OBJECT, NULL);
  if (name[0] == '\0')
    return NULL;
  g_object_set_data_full(obj, "name", g_strdup(name), g_free);
  return g_steal_pointer(&obj);
}

gboolean bad_probe_type(GType wanted) {
  // { dg-warning "rcopt-over-release" .+1 }
  g_autoptr(GObject) obj = g_object_new(G_TYPE_OBJECT, NULL);
  if (!g_type_is_a(G_OBJECT_TYPE(obj), wanted)) {
    g_object_unref(obj);
    return FALSE;
  }
  return TRUE;
}

void good_set_model(Panel *panel, GObject *model) {
  GObject *old = panel->model;
  panel->model = model ? g_object_ref(model) : NULL;
  if (old)
    g_object_unref(old);
}

int bad_read_tag(int tag) {
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_set_data(obj, "tag", GINT_TO_POINTER(tag));
  g_object_unref(obj);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return GPOINTER_TO_INT(g_object_get_data(obj, "tag"));
}

void good_adopt_floating(Panel *panel) {
  GObject *child = g_object_new(G_TYPE_INITIALLY_UNOWNED, NULL);
  g_clear_object(&panel->child);
  panel->child = g_object_ref_sink(child);
}

gboolean bad_touch_while_held(GObject *obj) {
  // { dg-warning "rcopt-leak" .+1 }
  g_object_ref(obj);
  if (g_object_get_data(obj, "frozen"))
    return FALSE;
  g_object_set_data(obj, "touched", GINT_TO_POINTER(1));
  g_object_unref(obj);
  return TRUE;
}

void good_optional_context(GObject *given) {
  gboolean temporary = given == NULL;
  GObject *context = given;
  if (temporary)
    context = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_set_data(context, "used", GINT_TO_POINTER(1));
  if (temporary)
    g_object_unref(context);
}
