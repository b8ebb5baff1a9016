#include "python-numbers.h"

#define EMPTY PyLong_FromLong(0)
#include "manual-support.h"

static const char definitions[] = "class Real(float):\n"
                                  "    def __add__(self, other): return 42.5\n"
                                  "    def __del__(self): died()\n"
                                  "class Whole(int):\n"
                                  "    def __rsub__(self, other): return 7\n"
                                  "    def __float__(self): return 0.125\n"
                                  "    def __del__(self): died()\n";
static Ref real_type, whole_type;

// The shared objects show a missing or extra reference in their counts.
static void note_shared_counts(long first, long last) {
  unsigned long counts = Py_REFCNT(Py_True) * 1000 + Py_REFCNT(Py_False);
  for (long i = first; i <= last; i++) {
    Ref small = PyLong_FromLong(i);
    counts = counts * 31 + Py_REFCNT(small);
    Py_DECREF(small);
  }
  note(counts);
}

static Ref died(Ref module, Ref nothing) {
  note_shared_counts(-3, 7);
  Py_RETURN_NONE;
}

Ref make_value(unsigned long choice) {
  const unsigned which = choice / 8 % 16;
  switch (choice % 8) {
  case 0:
    return PyObject_CallFunction(real_type, "d", reals[which]);
  case 1:
    return PyObject_CallFunction(whole_type, "l", integers[which]);
  case 2:
    return PyLong_FromDouble(0x1p62 * which);
  case 3:
  case 4:
    return PyLong_FromLong(which % 2 ? integers[which] : which);
  case 5:
    return PyBool_FromLong(which % 2);
  default:
    return PyFloat_FromDouble(reals[which]);
  }
}

void inspect(Ref value) {
  note(Py_REFCNT(value));
  note_shared_counts(-3, 7);
  note(Py_TYPE(value)->tp_name[0]);
  if (PyFloat_Check(value))
    mix_real(PyFloat_AS_DOUBLE(value));
  else
    note(PyObject_Hash(value));
}

void failed(void) {
  note(PyErr_Occurred() ? ((PyTypeObject *)PyErr_Occurred())->tp_name[0] : 0);
  PyErr_Clear();
}

static void alter(Ref value) {}

static void end_round(void) {
  note_shared_counts(-5, 256);
  PyType_ClearCache();
}

void set_up(void) {
  static PyMethodDef method = {"died", died, METH_NOARGS};
  Py_NoSiteFlag = 1;
  Py_Initialize();
  Ref globals = PyModule_GetDict(PyImport_AddModule("__main__"));
  PyDict_SetItemString(globals, "died", PyCFunction_New(&method, NULL));
  PyRun_SimpleString(definitions);
  real_type = PyDict_GetItemString(globals, "Real");
  whole_type = PyDict_GetItemString(globals, "Whole");
  // A full free list of floats stays the same size, so it does not look like a leak.
  PyRun_SimpleString("[i + 0.5 for i in range(1000)]");
  PyGC_Disable();
  // The cache of methods owns names, and which of them it evicts depends on their addresses.
  PyType_ClearCache();
}
