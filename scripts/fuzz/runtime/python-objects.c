#include "python-objects.h"
#include "nodes-support.h"

static void deallocate(Ref object) {
  finalise(NODE(object));
  PyObject_Free(object);
}

static PyTypeObject node_type = {
    .tp_name = "Node", .tp_basicsize = sizeof(struct node), .tp_dealloc = deallocate};

static Ref allocate(void) {
  return PyObject_New(PyObject, &node_type);
}

static void end_round(void) {}

void set_up(void) {
  Py_NoSiteFlag = 1;
  Py_Initialize();
  Py_SET_REFCNT(&node_type, 1);
  PyType_Ready(&node_type);
}
