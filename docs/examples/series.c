// A Python extension that sums a series in boxed floats.
#include <Python.h>

static PyObject *harmonic(PyObject *module, PyObject *argument) {
  const long terms = PyLong_AsLong(argument);
  if (terms == -1 && PyErr_Occurred())
    return NULL;
  PyObject *sum = PyFloat_FromDouble(0);
  for (long i = 1; sum && i <= terms; i++) {
    PyObject *term = PyFloat_FromDouble(1.0 / i);
    PyObject *next = term ? PyNumber_Add(sum, term) : NULL;
    Py_XDECREF(term);
    Py_DECREF(sum);
    sum = next;
  }
  return sum;
}

static PyMethodDef methods[] = {{"harmonic", harmonic, METH_O, NULL}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "series", NULL, 0, methods};

PyMODINIT_FUNC PyInit_series(void) {
  return PyModule_Create(&definition);
}
