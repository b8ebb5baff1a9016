// A small integer's box is a shared object, so holding it shows in the count read through another
// pointer.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

__attribute__((noinline)) static long extra_references(PyObject *watched, long value) {
  Py_ssize_t before = Py_REFCNT(watched);
#ifdef NAIVE
  return Py_REFCNT(watched) - before + value;
#else
  PyObject *box = PyLong_FromLong(value);
  if (!box)
    return -1;
  long result = Py_REFCNT(watched) - before + PyLong_AsLong(box);
  Py_DECREF(box);
  return result;
#endif
}

int main(void) {
  Py_InitializeEx(0);
  PyObject *five = PyLong_FromLong(5);
  for (long value = 4; value < 7; value++)
    printf("%ld\n", extra_references(five, value));
  Py_DECREF(five);
  return Py_FinalizeEx();
}
