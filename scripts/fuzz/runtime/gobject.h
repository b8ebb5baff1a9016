#include <glib-object.h>

typedef GObject *Ref;
struct node {
  GObject parent;
  unsigned long id, value;
  Ref next;
};

static inline Ref ref_or_null(Ref object) {
  return object ? g_object_ref(object) : NULL;
}

static inline void unref_or_null(Ref object) {
  if (object)
    g_object_unref(object);
}

#define REF_THROUGH_CAST(value)                                                                    \
  ({                                                                                               \
    Ref cast = (value);                                                                            \
    cast ? G_OBJECT(g_object_ref(G_OBJECT(cast))) : NULL;                                          \
  })
#define UNREF_IF_SET(value)                                                                        \
  ({                                                                                               \
    Ref gone = (value);                                                                            \
    g_clear_object(&gone);                                                                         \
  })
#define RETAINED ref_or_null
#define RELEASE unref_or_null
#define COUNT(object) ((object)->ref_count)
#include "nodes.h"
