// A class that does not derive from GObject, in the form that valac gives it.
#include <glib-object.h>

typedef struct node *Ref;
struct node {
  GTypeInstance parent_instance;
  volatile int ref_count;
  unsigned long id, value;
  Ref next;
};
struct node_class {
  GTypeClass parent_class;
  void (*finalize)(Ref self);
};

static gpointer node_ref(gpointer instance) {
  Ref self = instance;
  g_atomic_int_inc(&self->ref_count);
  return instance;
}

static void node_unref(gpointer instance) {
  Ref self = instance;
  if (g_atomic_int_dec_and_test(&self->ref_count)) {
    ((struct node_class *)self->parent_instance.g_class)->finalize(self);
    g_type_free_instance((GTypeInstance *)self);
  }
}

static Ref _node_ref0(gpointer self) {
  return self ? node_ref(self) : NULL;
}

static gint *_int_dup(gint value) {
  gint *copy = g_new0(gint, 1);
  memcpy(copy, &value, sizeof(gint));
  return copy;
}

void bump(gint *cell);

#define _node_unref0(value) ((value) == NULL ? (void)0 : node_unref(value))
#define RETAINED _node_ref0
#define RELEASE _node_unref0
#define COUNT(object) g_atomic_int_get(&(object)->ref_count)
#include "nodes.h"
