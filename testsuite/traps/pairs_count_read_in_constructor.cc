// A constructor that takes a reference to its own object sees that reference in the count.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>
#include <cstdio>

struct wrapper : PyObject {
  wrapper() {
    ob_refcnt = 1;
    Py_INCREF(this);
    seen = ob_refcnt;
    Py_DECREF(this);
  }
  long seen;
};

int main() {
  std::printf("%ld\n", wrapper().seen);
}
