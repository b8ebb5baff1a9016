// Static helpers are known by their bodies.
// { dg-pkg "python3-embed jansson gobject-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <Python.h>
#include <glib-object.h>
#include <jansson.h>

static int append_and_release(PyObject *list, PyObject *item) {
  if (!item)
    return -1;
  int status = PyList_Append(list, item);
  Py_DECREF(item);
  return status;
}

int good_helper_consumes(PyObject *list) {
  return append_and_release(list, PyLong_FromLong(1));
}

int bad_helper_consumes(PyObject *list) {
  PyObject *item = PyFloat_FromDouble(1);
  int status = append_and_release(list, item);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_XDECREF(item);
  return status;
}

static PyObject *as_text(PyObject *obj) {
  if (PyUnicode_Check(obj)) {
    Py_INCREF(obj);
    return obj;
  }
  return PyObject_Str(obj);
}

Py_ssize_t bad_helper_returns_new(PyObject *obj) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *text = as_text(obj);
  return text ? PyUnicode_GetLength(text) : -1;
}

static json_t *member(json_t *root, const char *key) {
  json_t *value = json_object_get(root, key);
  return json_is_null(value) ? NULL : value;
}

void bad_helper_lends(json_t *root) {
  // { dg-warning "rcopt-over-release" .+1 }
  json_decref(member(root, "a"));
}

double bad_helper_result_dies(const char *text) {
  json_t *root = json_loads(text, 0, NULL);
  json_t *value = member(root, "a");
  json_decref(root);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return json_number_value(value);
}

static int parse(const char *text, json_t **out) {
  json_t *root = json_loads(text, 0, NULL);
  if (!json_is_object(root)) {
    json_decref(root);
    return -1;
  }
  *out = root;
  return 0;
}

size_t bad_helper_writes_new(const char *text) {
  json_t *root;
  // { dg-warning "rcopt-leak" .+1 }
  return parse(text, &root) < 0 ? 0 : json_object_size(root);
}

size_t good_helper_writes_new(const char *text) {
  json_t *root;
  if (parse(text, &root))
    return 0;
  size_t size = json_object_size(root);
  json_decref(root);
  return size;
}

typedef struct {
  json_t *items[4];
  int size;
} stack;

static int push(stack *to, json_t *item) {
  if (to->size == 4)
    return 0;
  to->items[to->size++] = item;
  return 1;
}

void good_consumed_on_success(stack *to) {
  json_t *item = json_array();
  if (!push(to, item))
    json_decref(item);
}

int bad_consumed_on_success(stack *to) {
  // { dg-warning "rcopt-leak" .+1 }
  return push(to, json_array()) ? 0 : -1;
}

static void attach(json_t *array, json_t *item, int steal) {
  json_array_append(array, item);
  if (steal)
    json_decref(item);
}

void good_flag_chooses(json_t *array) {
  json_t *item = json_integer(1);
  attach(array, item, 0);
  attach(array, item, 1);
}

static void maybe_release(json_t *item) {
  if (rand())
    json_decref(item);
}

void good_helper_is_unclear(void) {
  maybe_release(json_array());
}

typedef struct {
  GObject *source;
  GBytes *data;
} job;

static void job_clear(job *it) {
  g_clear_object(&it->source);
  g_clear_pointer(&it->data, g_bytes_unref);
}

void good_struct_is_cleared(GObject *source) {
  job it = {g_object_ref(source), g_bytes_new("a", 1)};
  job_clear(&it);
}

gsize bad_struct_is_dropped(void) {
  // { dg-warning "rcopt-leak" .+1 }
  job it = {NULL, g_bytes_new("a", 1)};
  return g_bytes_get_size(it.data);
}

job good_struct_is_returned(void) {
  job it = {NULL, g_bytes_new("a", 1)};
  return it;
}

static json_t *tree(int depth) {
  json_t *node = json_array();
  if (depth)
    json_array_append_new(node, tree(depth - 1));
  return node;
}

size_t bad_recursive_helper(void) {
  // { dg-warning "rcopt-leak" .+1 }
  return json_array_size(tree(3));
}

void elsewhere(json_t *item);
void good_unknown_callee(void) {
  elsewhere(json_array());
}

// json-c and users have functions whose names match Jansson's patterns.
json_t *json_cached_settings(void);
size_t good_name_is_no_proof(void) {
  return json_object_size(json_cached_settings());
}
