#include "vala.h"
#include "nodes-support.h"

static GType node_type;

static void class_init(gpointer type, gpointer data) {
  ((struct node_class *)type)->finalize = finalise;
}

static Ref allocate(void) {
  Ref object = (Ref)g_type_create_instance(node_type);
  object->ref_count = 1;
  return object;
}

static void end_round(void) {}

void bump(gint *cell) {
  if (cell)
    note(*cell ^= 1);
}

void set_up(void) {
  const GTypeInfo info = {.class_size = sizeof(struct node_class),
                          .class_init = class_init,
                          .instance_size = sizeof(struct node)};
  const GTypeFundamentalInfo kind = {G_TYPE_FLAG_CLASSED | G_TYPE_FLAG_INSTANTIATABLE};
  node_type = g_type_register_fundamental(g_type_fundamental_next(), "Node", &info, &kind, 0);
}
