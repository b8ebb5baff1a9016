// Reading attributes and items of Python objects, with borrowed and new references.
// { dg-pkg "python3-embed" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <Python.h>

typedef struct {
  PyObject_HEAD PyObject *callback;
} Notifier;

double bad_option(PyObject *options) {
  PyObject *value = PyDict_GetItemString(options, "timeout");
  if (!value)
    return 0;
  double seconds = PyFloat_AsDouble(value);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_DECREF(value);
  return seconds;
}

PyObject *good_option_or_default(PyObject *options) {
  PyObject *value = PyDict_GetItemString(options, "timeout");
  if (value)
    Py_INCREF(value);
  else
    value = PyFloat_FromDouble(30);
  return value;
}

int bad_call_copy(PyObject *obj) {
  PyObject *method = PyObject_GetAttrString(obj, "copy");
  if (!method)
    return -1;
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *result = PyObject_CallObject(method, NULL);
  Py_DECREF(method);
  return result ? 0 : -1;
}

PyObject *good_set_callback(Notifier *self, PyObject *callback) {
  PyObject *old = self->callback;
  Py_INCREF(callback);
  self->callback = callback;
  Py_XDECREF(old);
  Py_RETURN_NONE;
}

PyObject *bad_first_word(PyObject *text) {
  PyObject *words = PyUnicode_Split(text, NULL, -1);
  if (!words)
    return NULL;
  PyObject *first = PyList_GetItem(words, 0);
  Py_DECREF(words);
  if (!first)
    return NULL;
  // { dg-warning "rcopt-use-after-release" .+1 }
  return PyObject_Repr(first);
}

PyObject *good_first_word(PyObject *text) {
  PyObject *words = PyUnicode_Split(text, NULL, -1);
  if (!words)
    return NULL;
  PyObject *first = PyList_GetItem(words, 0);
  Py_XINCREF(first);
  Py_DECREF(words);
  return first;
}

int bad_repr_is_short(PyObject *obj) {
  int result = -1;
  PyObject *text = PyObject_Repr(obj);
  if (!text)
    goto done;
  result = PyUnicode_GetLength(text) < 10;
  if (result)
    Py_DECREF(text);
done:
  // { dg-warning "rcopt-over-release" .+1 }
  Py_XDECREF(text);
  return result;
}

Py_ssize_t good_text_length(PyObject *obj) {
  int converted = !PyUnicode_Check(obj);
  if (converted) {
    obj = PyObject_Str(obj);
    if (!obj)
      return -1;
  }
  Py_ssize_t n = PyUnicode_GetLength(obj);
  if (converted)
    Py_DECREF(obj);
  return n;
}
