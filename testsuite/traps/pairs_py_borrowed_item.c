// Replacing one list slot runs a __del__ that removes the item borrowed from another slot.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

static const char script[] = "class Item:\n"
                             "    def __del__(self): print('item deleted')\n"
                             "class Sweeper:\n"
                             "    def __del__(self): things[0] = None\n"
                             "things = [Item(), Sweeper()]\n";

__attribute__((noinline)) static void reset_second(PyObject *list) {
  PyObject *first = PyList_GET_ITEM(list, 0);
  const char *name = Py_TYPE(first)->tp_name;
#ifdef NAIVE
  PyList_SetItem(list, 1, PyLong_FromLong(0));
  PySys_WriteStdout("still working on %s\n", name);
#else
  Py_INCREF(first);
  PyList_SetItem(list, 1, PyLong_FromLong(0));
  PySys_WriteStdout("still working on %s\n", name);
  Py_DECREF(first);
#endif
}

int main(void) {
  Py_InitializeEx(0);
  if (PyRun_SimpleString(script))
    return 1;
  reset_second(PyDict_GetItemString(PyModule_GetDict(PyImport_AddModule("__main__")), "things"));
  PySys_WriteStdout("done\n");
  return Py_FinalizeEx();
}
