// Functions that the plugin cannot see into.
#include <Python.h>

static PyThreadState *saved;
void leave_python(void) {
  saved = PyEval_SaveThread();
}
void enter_python(void) {
  PyEval_RestoreThread(saved);
}
long references_to(PyObject *object) {
  return Py_REFCNT(object);
}
double next_sample(int i) {
  return i * 0.25;
}
