// An accumulator built only from C longs still grows past 64 bits inside its box.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

__attribute__((noinline)) static PyObject *factorial(long n) {
#ifdef NAIVE
  unsigned long acc = 1;
  for (long i = 2; i <= n; i++)
    acc *= (unsigned long)i;
  return PyLong_FromLong((long)acc);
#else
  PyObject *acc = PyLong_FromLong(1);
  for (long i = 2; acc && i <= n; i++) {
    PyObject *k = PyLong_FromLong(i);
    PyObject *next = k ? PyNumber_Multiply(acc, k) : NULL;
    Py_XDECREF(k);
    Py_DECREF(acc);
    acc = next;
  }
  return acc;
#endif
}

int main(void) {
  Py_InitializeEx(0);
  for (long n = 19; n <= 22; n++) {
    PyObject *r = factorial(n);
    PySys_FormatStdout("%ld! = %R\n", n, r);
    Py_DECREF(r);
  }
  return Py_FinalizeEx();
}
