// Identity, subclasses, overflow, shared ints and the interpreter lock, each with its safe twin.
// { dg-do run }
// { dg-pkg "python3-embed" }
// { dg-plain-sources "inputs/elsewhere.c" }
// { dg-env "PYTHONMALLOC=debug" }
// { dg-variants "" "-g -fcompare-debug" }
#include <Python.h>

#define SEPARATE __attribute__((noinline))

void leave_python(void), enter_python(void);
long references_to(PyObject *object);
double next_sample(int i);

static PyObject *volatile published;

SEPARATE PyObject *unchanged_box_keeps_its_identity(PyObject *start, int n) {
  PyObject *best = Py_NewRef(start);
  for (int i = 0; best && i < n; i++)
    if (i * 1.5 > PyFloat_AS_DOUBLE(best))
      Py_SETREF(best, PyFloat_FromDouble(i * 1.5)); // { dg-optimized "unboxed" }
  return best;
}

SEPARATE PyObject *subclass_keeps_its_addition(PyObject *start, int n) {
  PyObject *sum = Py_NewRef(start), *step = PyFloat_FromDouble(7.5); // { dg-optimized "unboxed" }
  for (int i = 0; i < n; i++)
    Py_SETREF(sum, PyNumber_Add(sum, step)); // { dg-optimized "unboxed" }
  Py_DECREF(step);
  return sum;
}

SEPARATE PyObject *overflow_makes_a_big_int(long n) {
  PyObject *product = PyLong_FromLong(1);
  for (long i = 2; product && i <= n; i++) {
    PyObject *factor = PyLong_FromLong(i); // { dg-optimized "unboxed" }
    // { dg-optimized "unboxed" .+1 }
    Py_SETREF(product, factor ? PyNumber_Multiply(product, factor) : NULL);
    Py_XDECREF(factor);
  }
  return product;
}

SEPARATE PyObject *two_names_are_one_box(int n) {
  PyObject *last = PyFloat_FromDouble(0), *kept = Py_NewRef(last);
  for (int i = 0; i < n; i++) {
    Py_SETREF(last, PyFloat_FromDouble(i)); // { dg-optimized "unboxed" }
    if (i % 2)
      Py_SETREF(kept, Py_NewRef(last));
  }
  PyObject *pair = PyTuple_Pack(2, last, kept);
  printf("same %d, count %zd\n", last == kept, Py_REFCNT(last));
  Py_DECREF(last);
  Py_DECREF(kept);
  return pair;
}

SEPARATE long small_int_has_other_owners(long value) {
  PyObject *box = PyLong_FromLong(value);
  const long shared = box->ob_refcnt > 1;
  Py_DECREF(box);
  return shared;
}

SEPARATE long small_int_is_counted(PyObject *five, long value) {
  const long before = Py_REFCNT(five);
  PyObject *box = PyLong_FromLong(value); // { dg-optimized "unboxed" }
  long seen = Py_REFCNT(five) - before;
  Py_INCREF(box);
  seen = seen * 10 + references_to(five) - before;
  Py_DECREF(box);
  seen = seen * 10 + references_to(five) - before;
  Py_DECREF(box);
  return seen * 10 + references_to(five) - before;
}

SEPARATE long finaliser_sees_small_int(PyObject *watcher, long value) {
  PyObject *box = PyLong_FromLong(value); // { dg-optimized "unboxed" }
  Py_DECREF(watcher);
  const long result = PyLong_AsLong(box);
  Py_DECREF(box);
  return result;
}

SEPARATE int small_int_is_the_same_object(PyObject *five, long value) {
  PyObject *box = PyLong_FromLong(value); // { dg-missed "address is observed" }
  const int same = box == five;
  Py_DECREF(box);
  return same;
}

SEPARATE int comparison_is_a_singleton(double x, double y) {
  PyObject *a = PyFloat_FromDouble(x), *b = PyFloat_FromDouble(y);
  PyObject *less = PyObject_RichCompare(a, b, Py_LT); // { dg-optimized "unboxed" }
  const int result = (less == Py_True) + 2 * (less == Py_False) + 4 * (a == Py_None);
  Py_DECREF(less);
  Py_DECREF(a);
  Py_DECREF(b);
  return result;
}

SEPARATE int singleton_outlives_its_release(double x) {
  PyObject *truth = PyBool_FromLong(x > 1); // { dg-optimized "unboxed" }
  Py_DECREF(truth);
  return truth == Py_True;
}

SEPARATE int remainder_may_be_the_dividend(long x, long y) {
  PyObject *a = PyLong_FromLong(x), *b = PyLong_FromLong(y); // { dg-optimized "unboxed" }
  PyObject *rest = PyNumber_Remainder(a, b);
  const int same = rest == a;
  Py_DECREF(rest);
  Py_DECREF(a);
  Py_DECREF(b);
  return same;
}

SEPARATE void no_allocation_without_the_lock(double x, int publish) {
  PyObject *box = PyFloat_FromDouble(x); // { dg-missed "alive across leave_python" }
  leave_python();
  if (publish)
    published = box;
  enter_python();
  if (!publish)
    Py_DECREF(box);
}

SEPARATE PyObject *operation_shows_that_the_lock_is_held(int n) {
  PyObject *sum = PyFloat_FromDouble(0);
  for (int i = 0; i < n; i++) {
    PyObject *sample = PyFloat_FromDouble(next_sample(i));
    Py_SETREF(sum, PyNumber_Add(sum, sample)); // { dg-optimized "unboxed" }
    Py_DECREF(sample);
  }
  return sum;
}

SEPARATE void box_that_always_escapes(PyObject *list, double x) {
  PyObject *box = PyFloat_FromDouble(x); // { dg-missed "passed to PyList_Append" }
  PyList_Append(list, box);
  Py_DECREF(box);
}

static void show(PyObject *value) {
  PyObject_Print(value, stdout, 0);
  printf(" %zd\n", Py_REFCNT(value));
  Py_DECREF(value);
}

int main(void) {
  Py_InitializeEx(0);
  PyRun_SimpleString("class Angle(float):\n"
                     "  def __add__(self, step): return Angle((float(self) + step) % 360)\n"
                     "angle = Angle(350)\n"
                     "import sys\n"
                     "class Watcher:\n"
                     "  def __del__(self): print(sys.getrefcount(5))\n");
  PyObject *angle = PyObject_GetAttrString(PyImport_AddModule("__main__"), "angle");
  PyObject *start = PyFloat_FromDouble(2), *five = PyLong_FromLong(5), *list = PyList_New(0);
  for (int n = 0; n < 5; n++) {
    show(unchanged_box_keeps_its_identity(start, n));
    show(subclass_keeps_its_addition(start, n));
    show(subclass_keeps_its_addition(angle, n));
    show(overflow_makes_a_big_int(19 + n));
    show(two_names_are_one_box(n));
    show(operation_shows_that_the_lock_is_held(n));
    printf("%ld ", small_int_is_counted(five, 3 + n));
    printf("%d ", small_int_is_the_same_object(five, 3 + n));
    printf("%d\n", comparison_is_a_singleton(n, 2));
    PyObject *watcher = PyObject_CallMethod(PyImport_AddModule("__main__"), "Watcher", NULL);
    finaliser_sees_small_int(watcher, 3 + n);
    printf("%d ", singleton_outlives_its_release(n));
    printf("%d\n", remainder_may_be_the_dividend(1L << 40, 1L << (38 + n)));
    printf("%ld\n", small_int_has_other_owners(n));
    no_allocation_without_the_lock(n, n == 4);
    box_that_always_escapes(list, n);
  }
  show(published);
  show(list);
  return Py_FinalizeEx();
}
