// A value that passes PyFloat_Check may be a subclass whose addition is overridden.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

static const char script[] =
    "class Angle(float):\n"
    "    def __add__(self, step): return Angle((float(self) + step) % 360)\n"
    "starts = [350.0, Angle(350)]\n";

__attribute__((noinline)) static double advance(PyObject *start, int steps) {
  if (!PyFloat_Check(start))
    return -1;
#ifdef NAIVE
  double result = PyFloat_AS_DOUBLE(start);
  for (int i = 0; i < steps; i++)
    result += 7.5;
#else
  PyObject *acc = Py_NewRef(start);
  for (int i = 0; i < steps; i++) {
    PyObject *step = PyFloat_FromDouble(7.5);
    PyObject *next = PyNumber_Add(acc, step);
    Py_DECREF(step);
    Py_DECREF(acc);
    acc = next;
  }
  double result = PyFloat_AsDouble(acc);
  Py_DECREF(acc);
#endif
  return result;
}

int main(void) {
  Py_InitializeEx(0);
  if (PyRun_SimpleString(script))
    return 1;
  PyObject *starts =
      PyDict_GetItemString(PyModule_GetDict(PyImport_AddModule("__main__")), "starts");
  for (int i = 0; i < 2; i++)
    PySys_WriteStdout("%g\n", advance(PyList_GET_ITEM(starts, i), 4));
  return Py_FinalizeEx();
}
