#include "gobject.h"
#include "nodes-support.h"

static GType node_type;
static GSList *toggled;

static void finalize(GObject *object) {
  finalise(NODE(object));
}

static void class_init(gpointer type, gpointer data) {
  G_OBJECT_CLASS(type)->finalize = finalize;
}

static void on_toggle(gpointer data, GObject *object, gboolean is_last) {
  note(NODE(object)->id * 2 + is_last);
  for (int i = 0; i < 4 && is_running; i++)
    inspect(slot[i]);
}

static Ref allocate(void) {
  Ref object = g_object_new(node_type, NULL);
  if (choose(5) == 0) {
    g_object_add_toggle_ref(object, on_toggle, NULL);
    toggled = g_slist_prepend(toggled, object);
  }
  return object;
}

static void end_round(void) {
  for (; toggled; toggled = g_slist_delete_link(toggled, toggled))
    g_object_remove_toggle_ref(toggled->data, on_toggle, NULL);
}

void set_up(void) {
  node_type = g_type_register_static_simple(G_TYPE_OBJECT, "Node", sizeof(GObjectClass), class_init,
                                            sizeof(struct node), NULL, 0);
}
