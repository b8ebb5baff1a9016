#include <Python.h>

typedef PyObject *Ref;
struct node {
  PyObject base;
  unsigned long id, value;
  Ref next;
};

static inline Ref new_reference(Ref object) {
  Py_IncRef(object);
  return object;
}

#define RETAINED Py_XNewRef
#define RELEASE Py_XDECREF
#define COUNT Py_REFCNT
#include "nodes.h"
