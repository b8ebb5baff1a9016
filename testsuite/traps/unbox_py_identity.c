// When the loop never replaces the box, the caller must get the very same object back.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

__attribute__((noinline)) static PyObject *raise_to(PyObject *start, const double *xs, int n) {
  if (!PyFloat_CheckExact(start))
    return NULL;
#ifdef NAIVE
  double best = PyFloat_AS_DOUBLE(start);
  for (int i = 0; i < n; i++)
    if (xs[i] > best)
      best = xs[i];
  return PyFloat_FromDouble(best);
#else
  PyObject *best = Py_NewRef(start);
  for (int i = 0; best && i < n; i++) {
    if (xs[i] > PyFloat_AS_DOUBLE(best)) {
      Py_DECREF(best);
      best = PyFloat_FromDouble(xs[i]);
    }
  }
  return best;
#endif
}

int main(void) {
  static const double xs[] = {1.5, 2.5, 8.5};
  Py_InitializeEx(0);
  PyObject *start = PyFloat_FromDouble(4.0);
  for (int n = 0; n <= 3; n++) {
    PyObject *r = raise_to(start, xs, n);
    PySys_FormatStdout("%R same=%d references=%zd\n", r, r == start, Py_REFCNT(start));
    Py_DECREF(r);
  }
  Py_DECREF(start);
  return Py_FinalizeEx();
}
