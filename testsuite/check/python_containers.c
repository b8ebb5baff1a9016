// Items of CPython containers, and references kept in structs.
// { dg-pkg "python3-embed" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <Python.h>

typedef struct {
  PyObject_HEAD PyObject *name, *cache;
} Node;

PyObject *bad_copy_items(PyObject *list) {
  Py_ssize_t n = PyList_GET_SIZE(list);
  PyObject *tuple = PyTuple_New(n);
  for (Py_ssize_t i = 0; tuple && i < n; i++)
    // { dg-warning "rcopt-over-release" .+1 }
    PyTuple_SET_ITEM(tuple, i, PyList_GET_ITEM(list, i));
  return tuple;
}

PyObject *good_copy_items(PyObject *list) {
  Py_ssize_t n = PyList_GET_SIZE(list);
  PyObject *tuple = PyTuple_New(n);
  for (Py_ssize_t i = 0; tuple && i < n; i++) {
    Py_INCREF(PyList_GET_ITEM(list, i));
    PyTuple_SET_ITEM(tuple, i, PyList_GET_ITEM(list, i));
  }
  return tuple;
}

PyObject *good_gets_item_twice(PyObject *list) {
  PyObject *tuple = PyTuple_New(1);
  if (!tuple)
    return NULL;
  Py_INCREF(PyList_GetItem(list, 0));
  PyTuple_SetItem(tuple, 0, PyList_GetItem(list, 0));
  return tuple;
}

void good_swap(PyObject *list, Py_ssize_t i, Py_ssize_t j) {
  PyObject *first = PyList_GET_ITEM(list, i), *second = PyList_GET_ITEM(list, j);
  PyList_SET_ITEM(list, i, second);
  PyList_SET_ITEM(list, j, first);
}

void good_replace(PyObject *list, PyObject *item) {
  Py_DECREF(PyList_GET_ITEM(list, 0));
  if (item)
    Py_INCREF(item);
  PyList_SET_ITEM(list, 0, item);
}

PyObject *bad_pads_with_none(void) {
  PyObject *tuple = PyTuple_New(1);
  if (tuple)
    // { dg-warning "rcopt-over-release" .+1 }
    PyTuple_SET_ITEM(tuple, 0, Py_None);
  return tuple;
}

PyObject *bad_same_item_twice(long n) {
  PyObject *tuple = PyTuple_New(2);
  if (!tuple)
    return NULL;
  PyObject *item = PyLong_FromLong(n);
  PyTuple_SET_ITEM(tuple, 0, item);
  // { dg-warning "rcopt-over-release" .+1 }
  PyTuple_SET_ITEM(tuple, 1, item);
  return tuple;
}

int bad_retains_for_append(PyObject *list, PyObject *item) {
  // { dg-warning "rcopt-leak" .+1 }
  Py_INCREF(item);
  return PyList_Append(list, item);
}

double bad_sequence_item(PyObject *sequence) {
  // { dg-warning "rcopt-leak" .+1 }
  return PyFloat_AsDouble(PySequence_GetItem(sequence, 0));
}

PyObject *bad_fast_item(PyObject *iterable) {
  PyObject *fast = PySequence_Fast(iterable, "not iterable");
  if (!fast)
    return NULL;
  PyObject *first = PySequence_Fast_GET_ITEM(fast, 0);
  Py_DECREF(fast);
  // { dg-warning "rcopt-use-after-release" .+1 }
  Py_INCREF(first);
  return first;
}

PyObject *bad_pop(PyObject *dict, PyObject *key) {
  PyObject *value = PyDict_GetItem(dict, key);
  if (!value || PyDict_DelItem(dict, key) < 0)
    return NULL;
  // { dg-warning "rcopt-use-after-release" .+1 }
  return Py_NewRef(value);
}

PyObject *good_pop(PyObject *dict, PyObject *key) {
  PyObject *value = Py_XNewRef(PyDict_GetItem(dict, key));
  if (value && PyDict_DelItem(dict, key) < 0)
    Py_CLEAR(value);
  return value;
}

void bad_releases_entries(PyObject *dict) {
  PyObject *key, *value;
  for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value);) {
    PyObject_Print(value, stdout, 0);
    // { dg-warning "rcopt-over-release" .+1 }
    Py_DECREF(value);
  }
}

int good_parent_keeps_child(PyObject *parent) {
  PyObject *child = PyList_New(0);
  if (!child)
    return -1;
  int status = PyDict_SetItemString(parent, "children", child);
  Py_DECREF(child);
  return status < 0 ? -1 : PyList_Append(child, Py_None);
}

Py_ssize_t bad_child_dies_with_parent(void) {
  PyObject *parent = PyTuple_New(1);
  if (!parent)
    return -1;
  PyObject *child = PyList_New(0);
  PyTuple_SET_ITEM(parent, 0, child);
  Py_DECREF(parent);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return PyList_Size(child);
}

int bad_store_and_retain(Node *self) {
  // { dg-warning "rcopt-leak" .+1 }
  self->cache = PyDict_New();
  if (!self->cache)
    return -1;
  Py_INCREF(self->cache);
  return 0;
}

int bad_store_and_release(Node *self, const char *text) {
  PyObject *name = PyUnicode_FromString(text);
  if (!name)
    return -1;
  // { dg-warning "rcopt-over-release" .+1 }
  Py_XSETREF(self->name, name);
  Py_DECREF(name);
  return 0;
}

PyObject *bad_getter(Node *self, void *closure) {
  // { dg-warning "rcopt-over-release" .+1 }
  return self->name;
}

PyObject *good_lazy_getter(Node *self, void *closure) {
  if (!self->cache && !(self->cache = PyDict_New()))
    return NULL;
  Py_INCREF(self->cache);
  return self->cache;
}

PyObject *good_take_name(Node *self) {
  PyObject *name = self->name;
  self->name = NULL;
  return name;
}

PyObject *bad_new_node(PyTypeObject *type) {
  // { dg-warning "rcopt-leak" .+1 }
  Node *node = PyObject_New(Node, type);
  if (!node)
    return NULL;
  node->name = NULL;
  if (!(node->cache = PyDict_New()))
    return NULL;
  return (PyObject *)node;
}

PyObject *good_interned_once(void) {
  static PyObject *name;
  if (!name)
    name = PyUnicode_InternFromString("name");
  return Py_XNewRef(name);
}

PyObject *good_array_of_parts(int n) {
  PyObject *parts[3] = {NULL}, *result = NULL;
  for (int i = 0; i < 3; i++)
    if (!(parts[i] = PyLong_FromLong(n + i)))
      goto done;
  result = PyTuple_Pack(3, parts[0], parts[1], parts[2]);
done:
  for (int i = 0; i < 3; i++)
    Py_XDECREF(parts[i]);
  return result;
}
