// Calls, iteration, exceptions and module set-up in CPython extensions.
// Each bad_ function has one bug, and each good_ function has none.
// { dg-pkg "python3-embed" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#define PY_SSIZE_T_CLEAN
#include <Python.h>

long bad_sum_forgets_item(PyObject *iterable) {
  PyObject *it = PyObject_GetIter(iterable), *item;
  long total = 0;
  if (!it)
    return -1;
  // { dg-warning "rcopt-leak" .+1 }
  while ((item = PyIter_Next(it)))
    total += PyLong_AsLong(item);
  Py_DECREF(it);
  return total;
}

int bad_find_breaks_early(PyObject *iterable, PyObject *wanted) {
  PyObject *it = PyObject_GetIter(iterable), *item;
  int found = 0;
  if (!it)
    return -1;
  // { dg-warning "rcopt-leak" .+1 }
  while ((item = PyIter_Next(it))) {
    found = PyObject_RichCompareBool(item, wanted, Py_EQ);
    if (found)
      break;
    Py_DECREF(item);
  }
  Py_DECREF(it);
  return found;
}

PyObject *good_fold(PyObject *iterable) {
  PyObject *it = PyObject_GetIter(iterable), *item;
  if (!it)
    return NULL;
  PyObject *total = PyLong_FromLong(0);
  while (total && (item = PyIter_Next(it))) {
    Py_SETREF(total, PyNumber_Add(total, item));
    Py_DECREF(item);
  }
  Py_DECREF(it);
  if (PyErr_Occurred())
    Py_CLEAR(total);
  return total;
}

PyObject *bad_fold_overwrites(PyObject *list) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *total = PyLong_FromLong(0);
  for (Py_ssize_t i = 0; total && i < PyList_GET_SIZE(list); i++)
    // { dg-warning "rcopt-leak" .+1 }
    total = PyNumber_Add(total, PyList_GET_ITEM(list, i));
  return total;
}

void bad_ignored_result(PyObject *stream) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject_CallMethod(stream, "flush", NULL);
}

PyObject *bad_build_borrows(long n) {
  // { dg-warning "rcopt-leak" .+1 }
  return Py_BuildValue("{s:O}", "n", PyLong_FromLong(n));
}

PyObject *bad_build_steals(const char *text, Py_ssize_t size) {
  PyObject *list = PyList_New(0);
  if (!list)
    return NULL;
  PyObject *result = Py_BuildValue("(s#N)", text, size, list);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_DECREF(list);
  return result;
}

PyObject *bad_releases_parsed(PyObject *self, PyObject *args) {
  PyObject *list;
  int n;
  if (!PyArg_ParseTuple(args, "iO!:f", &n, &PyList_Type, &list))
    return NULL;
  n += PyList_Size(list);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_DECREF(list);
  return PyLong_FromLong(n);
}

PyObject *good_optional_argument(PyObject *self, PyObject *args, PyObject *keywords) {
  static char *names[] = {"path", "options", NULL};
  PyObject *path = NULL, *options = NULL, *result;
  if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|O", names, PyUnicode_FSConverter, &path,
                                   &options))
    return NULL;
  if (options == NULL || options == Py_None)
    options = PyDict_New();
  else
    Py_INCREF(options);
  result = options ? PyTuple_Pack(2, path, options) : NULL;
  Py_XDECREF(options);
  Py_DECREF(path);
  return result;
}

PyObject *bad_returns_none(PyObject *self, PyObject *args) {
  // { dg-warning "rcopt-over-release" .+1 }
  return Py_None;
}

PyObject *bad_returns_item_or_new(PyObject *cache, PyObject *key) {
  PyObject *value = PyDict_GetItemWithError(cache, key);
  if (value)
    // { dg-warning "rcopt-over-release" .+1 }
    return value;
  return PyObject_Str(key);
}

PyObject *good_lends_item(PyObject *cache, PyObject *key) {
  PyObject *value = PyDict_GetItemWithError(cache, key);
  if (value)
    return value;
  value = PyObject_Str(key);
  if (!value)
    return NULL;
  int status = PyDict_SetItem(cache, key, value);
  Py_DECREF(value);
  return status < 0 ? NULL : value;
}

int bad_add_object_failure(PyObject *module) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *version = PyUnicode_FromString("1.0");
  if (!version || PyModule_AddObject(module, "version", version) < 0)
    return -1;
  return 0;
}

int bad_add_object_success(PyObject *module) {
  PyObject *version = PyUnicode_FromString("1.0");
  int status = PyModule_AddObject(module, "version", version);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_XDECREF(version);
  return status;
}

int good_add_objects(PyObject *module) {
  PyObject *version = PyUnicode_FromString("1.0");
  if (PyModule_AddObject(module, "version", version) < 0) {
    Py_XDECREF(version);
    return -1;
  }
  PyModule_AddObject(module, "limit", PyLong_FromLong(3));
  PyObject *error = PyErr_NewException("m.error", NULL, NULL);
  int status = PyModule_AddObjectRef(module, "error", error);
  Py_XDECREF(error);
  return status;
}

int bad_fetch_drops_traceback(void) {
  PyObject *type, *value, *traceback;
  // { dg-warning "rcopt-leak" .+1 }
  PyErr_Fetch(&type, &value, &traceback);
  Py_XDECREF(type);
  Py_XDECREF(value);
  return 0;
}

void good_fetch_and_restore(PyObject *stream) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  Py_XDECREF(PyObject_CallMethod(stream, "close", NULL));
  if (type)
    PyErr_Restore(type, value, traceback);
}

PyObject *bad_raise(PyObject *key) {
  // { dg-warning "rcopt-leak" .+1 }
  PyErr_SetObject(PyExc_KeyError, PyObject_Repr(key));
  return NULL;
}

PyObject *good_error_stands_for_null(PyObject *obj) {
  PyObject *text = PyObject_Str(obj);
  if (PyErr_Occurred())
    return NULL;
  return text;
}

size_t bad_text_outlives_string(PyObject *obj) {
  PyObject *text = PyObject_Str(obj);
  if (!text)
    return 0;
  const char *utf8 = PyUnicode_AsUTF8(text);
  Py_DECREF(text);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return utf8 ? strlen(utf8) : 0;
}

char bad_bytes_outlive_object(PyObject *text) {
  PyObject *bytes = PyUnicode_AsUTF8String(text);
  if (!bytes)
    return 0;
  char *data = PyBytes_AS_STRING(bytes);
  Py_DECREF(bytes);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return data[0];
}

PyObject *bad_vectorcall(PyObject *function, long n) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *args[1] = {PyLong_FromLong(n)};
  if (!args[0])
    return NULL;
  return PyObject_Vectorcall(function, args, 1, NULL);
}

PyObject *bad_import(void) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *module = PyImport_ImportModule("os");
  return module ? PyObject_GetAttrString(module, "sep") : NULL;
}

PyObject *good_module_stays_loaded(void) {
  PyObject *module = PyImport_ImportModule("os");
  if (!module)
    return NULL;
  PyObject *names = PyModule_GetDict(module);
  Py_DECREF(module);
  return Py_XNewRef(PyDict_GetItemString(names, "sep"));
}

PyObject *good_append_text(PyObject *list) {
  PyObject *text = PyUnicode_FromString("");
  for (Py_ssize_t i = 0; text && i < PyList_Size(list); i++)
    PyUnicode_AppendAndDel(&text, PyObject_Repr(PyList_GetItem(list, i)));
  return text;
}
