// Every way of reading a count that is not a primitive is a barrier.
// { dg-do run }
// { dg-pkg "python3-embed" }
#include <Python.h>

#define OPAQUE __attribute__((noipa))
#define AROUND_PAIR(read)                                                                          \
  const Py_ssize_t before = (read);                                                                \
  Py_INCREF(object);                                                                               \
  const Py_ssize_t during = (read);                                                                \
  Py_DECREF(object);                                                                               \
  return during - before

__attribute__((noinline, pure)) static Py_ssize_t pure_count(PyObject *object) {
  return object->ob_refcnt;
}

static Py_ssize_t count_of_copy(PyObject *object) {
  const PyObject copy = *object;
  return copy.ob_refcnt;
}

static Py_ssize_t count_by_memcpy(PyObject *object) {
  Py_ssize_t words[2];
  memcpy(words, object, sizeof words);
  return words[0];
}

OPAQUE Py_ssize_t by_field(PyObject *object) {
  AROUND_PAIR(object->ob_refcnt);
}
OPAQUE Py_ssize_t by_cast(PyObject *object) {
  AROUND_PAIR(*(Py_ssize_t *)object);
}
OPAQUE Py_ssize_t by_pure_call(PyObject *object) {
  AROUND_PAIR(pure_count(object));
}
OPAQUE Py_ssize_t by_struct_copy(PyObject *object) {
  AROUND_PAIR(count_of_copy(object));
}
OPAQUE Py_ssize_t by_memcpy(PyObject *object) {
  AROUND_PAIR(count_by_memcpy(object));
}
OPAQUE Py_ssize_t by_long_memcpy(PyObject *object, size_t bytes) {
  Py_ssize_t words[4];
  Py_INCREF(object);
  memcpy(words, object, bytes);
  Py_DECREF(object);
  return words[0];
}
static PyObject copies[2];
OPAQUE void by_member_copy(PyVarObject *object) {
  Py_INCREF(object);
  copies[object->ob_size] = object->ob_base;
  Py_DECREF(object);
}
OPAQUE Py_ssize_t by_passed_address(PyObject *object, const Py_ssize_t *count) {
  AROUND_PAIR(*count);
}

OPAQUE Py_ssize_t by_asm(PyObject *object) {
  // { dg-missed "asm statement" .+1 }
  Py_INCREF(object);
  __asm__ volatile("" ::: "memory");
  Py_DECREF(object);
  return 1;
}

OPAQUE Py_ssize_t other_field(PyObject *object) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  Py_INCREF(object);
  const Py_ssize_t size = PyList_GET_SIZE(object);
  Py_DECREF(object);
  return size;
}

int main(void) {
  Py_NoSiteFlag = 1;
  Py_InitializeEx(0);
  PyObject *list = PyList_New(0);
  printf("%zd %zd %zd\n", by_field(list), by_cast(list), by_pure_call(list));
  printf("%zd %zd %zd\n", by_struct_copy(list), by_memcpy(list),
         by_passed_address(list, &list->ob_refcnt));
  printf("%zd %zd\n", by_asm(list), other_field(list));
  by_member_copy((PyVarObject *)list);
  printf("%zd %zd\n", by_long_memcpy(list, sizeof(PyObject)), Py_REFCNT(copies));
  return 0;
}
