// Building Python lists, tuples and dictionaries with stealing and non-stealing calls.
// { dg-pkg "python3-embed" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <Python.h>

PyObject *bad_list_of_halves(long n) {
  PyObject *list = PyList_New(0);
  if (!list)
    return NULL;
  for (long i = 0; i < n; i++) {
    // { dg-warning "rcopt-leak" .+1 }
    PyObject *item = PyFloat_FromDouble(i / 2.0);
    if (!item) {
      Py_DECREF(list);
      return NULL;
    }
    if (PyList_Append(list, item) < 0) {
      Py_DECREF(item);
      Py_DECREF(list);
      return NULL;
    }
  }
  return list;
}

PyObject *good_list_of_halves(Py_ssize_t n) {
  PyObject *list = PyList_New(n);
  if (!list)
    return NULL;
  for (Py_ssize_t i = 0; i < n; i++) {
    PyObject *item = PyFloat_FromDouble(i / 2.0);
    if (!item) {
      Py_DECREF(list);
      return NULL;
    }
    PyList_SET_ITEM(list, i, item);
  }
  return list;
}

int bad_store_at(PyObject *list, Py_ssize_t index, double value) {
  PyObject *item = PyFloat_FromDouble(value);
  if (!item)
    return -1;
  if (PyList_SetItem(list, index, item) < 0) {
    // { dg-warning "rcopt-over-release" .+1 }
    Py_DECREF(item);
    return -1;
  }
  return 0;
}

PyObject *good_record(const char *name, double score) {
  PyObject *record = NULL, *key = NULL, *value = NULL;
  if (!(record = PyDict_New()))
    goto done;
  if (!(key = PyUnicode_FromString(name)) || !(value = PyFloat_FromDouble(score)) ||
      PyDict_SetItem(record, key, value) < 0)
    Py_CLEAR(record);
done:
  Py_XDECREF(key);
  Py_XDECREF(value);
  return record;
}

PyObject *bad_pair(double x, const char *label) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *first = PyFloat_FromDouble(x);
  if (!first)
    return NULL;
  PyObject *second = PyUnicode_FromString(label);
  if (!second)
    return NULL;
  PyObject *pair = PyTuple_Pack(2, first, second);
  Py_DECREF(first);
  Py_DECREF(second);
  return pair;
}

PyObject *good_build_steals(PyObject *tag, double x) {
  PyObject *number = PyFloat_FromDouble(x);
  if (!number)
    return NULL;
  return Py_BuildValue("(ON)", tag, number);
}

Py_ssize_t bad_encoded_length(const char *text) {
  PyObject *bytes = PyBytes_FromString(text);
  if (!bytes)
    return -1;
  Py_DECREF(bytes);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return PyBytes_Size(bytes);
}

PyObject *good_single(PyObject *item) {
  PyObject *tuple = PyTuple_New(1);
  if (!tuple)
    return NULL;
  PyTuple_SET_ITEM(tuple, 0, item);
  Py_INCREF(item);
  return tuple;
}
