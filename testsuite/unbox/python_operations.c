// Every modelled operation of CPython gives what the library gives, at the edges of its guard too.
// { dg-do run }
// { dg-pkg "python3-embed" }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include <Python.h>

#define SEPARATE __attribute__((noinline))

static const long ints[] = {
    0, 1, -1, 2, -7, 63, 64, 1L << 31, -3L << 32, 1L << 53, (1L << 53) + 1, LONG_MAX, LONG_MIN};
static const double reals[] = {0.0, -0.0, 2.5, -7.0, 9007199254740992.0, 1e300, INFINITY, NAN};
enum { INTS = sizeof ints / sizeof *ints, REALS = sizeof reals / sizeof *reals };

static SEPARATE void show(PyObject *value) {
  PySys_FormatStdout("%R ", value ? value : PyErr_Occurred());
  PyErr_Clear();
  Py_XDECREF(value);
}

static SEPARATE void show_number(double value) {
  PySys_WriteStdout("%a%s ", isnan(value) ? 0.125 : value, PyErr_Occurred() ? "!" : "");
  PyErr_Clear();
}

#define WITH(make_a, make_b, action)                                                               \
  do {                                                                                             \
    PyObject *a = make_a, *b = make_b;                                                             \
    action;                                                                                        \
    Py_DECREF(a);                                                                                  \
    Py_DECREF(b);                                                                                  \
  } while (0)

#define ARITHMETIC(a_, b_)                                                                         \
  WITH(a_, b_, show(PyNumber_Add(a, b)));                                                          \
  WITH(a_, b_, show(PyNumber_InPlaceSubtract(a, b)));                                              \
  WITH(a_, b_, show(PyNumber_Multiply(a, b)));                                                     \
  WITH(a_, b_, show(PyNumber_TrueDivide(a, b)));                                                   \
  for (int op = Py_LT; op <= Py_GE; op++) {                                                        \
    WITH(a_, b_, show(PyObject_RichCompare(a, b, op)));                                            \
    WITH(a_, b_, show_number(PyObject_RichCompareBool(a, b, op)));                                 \
    WITH(a_, b_, show_number(PyObject_RichCompareBool(a, a, op)));                                 \
  }

#define INTEGER(a_, b_)                                                                            \
  ARITHMETIC(a_, b_)                                                                               \
  WITH(a_, b_, show(PyNumber_FloorDivide(a, b)));                                                  \
  WITH(a_, b_, show(PyNumber_Remainder(a, b)));                                                    \
  WITH(a_, b_, show(PyNumber_And(a, b)));                                                          \
  WITH(a_, b_, show(PyNumber_Or(a, b)));                                                           \
  WITH(a_, b_, show(PyNumber_Xor(a, b)));                                                          \
  WITH(a_, b_, show(PyNumber_Rshift(a, b)));                                                       \
  if (y >= 0 && y < 100) {                                                                         \
    WITH(a_, b_, show(PyNumber_Lshift(a, b)));                                                     \
    WITH(a_, b_, show(PyNumber_Power(a, b, Py_None)));                                             \
  }

#define UNARY(a_)                                                                                  \
  WITH(a_, a_, show(PyNumber_Negative(a)));                                                        \
  WITH(a_, a_, show(PyNumber_Positive(a)));                                                        \
  WITH(a_, a_, show(PyNumber_Absolute(a)));                                                        \
  WITH(a_, a_, show(PyNumber_Invert(a)));                                                          \
  WITH(a_, a_, show(PyNumber_Float(a)));                                                           \
  WITH(a_, a_, show(PyNumber_Long(a)));                                                            \
  WITH(a_, a_, show_number(PyFloat_AsDouble(a)));                                                  \
  WITH(a_, a_, show_number(PyLong_AsLong(a) % 1000));                                              \
  WITH(a_, a_, show_number(PyLong_AsSize_t(a) % 1000));                                            \
  WITH(a_, a_, show_number(PyObject_IsTrue(a) + 2 * PyFloat_Check(a) + 4 * PyLong_Check(a)));

#define SIGNED PyLong_FromLong
#define UNSIGNED PyLong_FromUnsignedLong
#define REAL PyFloat_FromDouble

SEPARATE void signed_pair(long x, long y){
    INTEGER(SIGNED(x), SIGNED(y)) // { dg-optimized "unboxed a Python number" }
}

SEPARATE void unsigned_pair(long x, long y){
    INTEGER(UNSIGNED(x), SIGNED(y)) // { dg-optimized "unboxed a Python number" }
}

SEPARATE void mixed_pair(double x, double y, long n){
    ARITHMETIC(REAL(x), REAL(y)) // { dg-optimized "unboxed a Python number" }
    ARITHMETIC(SIGNED(n), REAL(x))}

SEPARATE void singles(double x, long n){UNARY(REAL(x)) // { dg-optimized "unboxed a Python number" }
                                        UNARY(SIGNED(n)) UNARY(UNSIGNED(n))}

// The payload of an int that exists is read from its digits.
SEPARATE PyObject *sum_of(PyObject *list) {
  PyObject *sum = PyLong_FromLong(0);
  for (Py_ssize_t i = 0; sum && i < PyList_GET_SIZE(list); i++)
    // { dg-optimized "unboxed a Python number" .+1 }
    Py_SETREF(sum, PyNumber_InPlaceAdd(sum, PyList_GET_ITEM(list, i)));
  return sum;
}

// A guard that fails after both payloads have been read leads to the real call.
SEPARATE double product_of(PyObject *a, PyObject *b) {
  PyObject *product = PyNumber_Multiply(a, b); // { dg-optimized "unboxed a Python number" }
  const double result = PyLong_AsDouble(product);
  Py_DECREF(product);
  return result;
}

int main(void) {
  Py_InitializeEx(0);
  for (int i = 0; i < INTS; i++)
    for (int j = 0; j < INTS; j++) {
      signed_pair(ints[i], ints[j]);
      unsigned_pair(ints[i], ints[j]);
      mixed_pair(reals[i % REALS], reals[j % REALS], ints[j]);
      show(sum_of(Py_BuildValue("[llOd]", ints[i], ints[j], Py_True, reals[j % REALS])));
      show(sum_of(Py_BuildValue("[ll]", ints[i], ints[j])));
    }
  for (int i = 0; i < INTS; i++)
    singles(reals[i % REALS], ints[i]);
  PyObject *big = PyLong_FromLong(1L << 59);
  for (int i = 0; i < INTS; i++)
    show_number(product_of(PyLong_FromLong(ints[i]), big));
  show(sum_of(Py_BuildValue("[is]", 1, "text")));
  return Py_FinalizeEx();
}
