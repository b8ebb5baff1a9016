// The box first escapes while the interpreter lock is released, where it is too late to allocate
// it.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

static PyObject *volatile progress;

__attribute__((noinline)) static void work(double fraction, int publish) {
#ifdef NAIVE
  PyObject *box = NULL;
  Py_BEGIN_ALLOW_THREADS if (publish) progress = box = PyFloat_FromDouble(fraction);
  Py_END_ALLOW_THREADS
#else
  PyObject *box = PyFloat_FromDouble(fraction);
  Py_BEGIN_ALLOW_THREADS if (publish) progress = box;
  Py_END_ALLOW_THREADS
#endif
      if (progress) printf("%.2f\n", PyFloat_AsDouble(progress));
  progress = NULL;
  Py_XDECREF(box);
}

int main(int argc, char **argv) {
  Py_InitializeEx(0);
  work(0.25, argc > 1);
  work(0.75, argc > 0);
  return Py_FinalizeEx();
}
