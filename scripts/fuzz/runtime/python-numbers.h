#include <Python.h>

typedef PyObject *Ref;

// Notes the exception, and clears it.
void failed(void);

#define RETAINED Py_XNewRef
#define RELEASE Py_XDECREF
#include "manual.h"
