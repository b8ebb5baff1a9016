// Short uses of the four libraries, each with its safe twin where one is close.
// { dg-pkg "python3-embed gio-2.0 jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <Python.h>
#include <gio/gio.h>
#include <jansson.h>

typedef struct {
  GObject *model;
  GHashTable *index;
  json_t *config;
} App;

int bad_holds_field(App *app, int enabled) {
  // { dg-warning "rcopt-leak" .+1 }
  GObject *model = g_object_ref(app->model);
  if (!enabled)
    return 0;
  g_object_notify(model, "name");
  g_object_unref(model);
  return 1;
}

int good_holds_field(App *app, void (*callback)(App *)) {
  g_object_ref(app->model);
  callback(app);
  g_object_unref(app->model);
  return 1;
}

void bad_field_released_twice(App *app) {
  g_hash_table_unref(app->index);
  // { dg-warning "rcopt-over-release" .+1 }
  g_clear_pointer(&app->index, g_hash_table_unref);
}

int bad_child_value(GVariant *tuple) {
  GVariant *child = g_variant_get_child_value(tuple, 0);
  g_variant_unref(child);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_variant_get_int32(child);
}

size_t bad_string_element(const char *word) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(all, g_strdup(word));
  const char *first = all->pdata[0];
  g_ptr_array_unref(all);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return strlen(first);
}

guint bad_length_after_free(void) {
  GByteArray *buffer = g_byte_array_new();
  GBytes *bytes = g_byte_array_free_to_bytes(buffer);
  g_bytes_unref(bytes);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return buffer->len;
}

char *bad_key_file(const char *text) {
  // { dg-warning "rcopt-leak" .+1 }
  GKeyFile *file = g_key_file_new();
  if (!g_key_file_load_from_data(file, text, -1, 0, NULL))
    return NULL;
  char *name = g_key_file_get_string(file, "a", "b", NULL);
  g_key_file_free(file);
  return name;
}

void bad_value_is_copied(GValue *value) {
  // { dg-warning "rcopt-leak" .+1 }
  g_value_set_object(value, g_object_new(G_TYPE_OBJECT, NULL));
}

void good_value_takes(GValue *value) {
  g_value_take_object(value, g_object_new(G_TYPE_OBJECT, NULL));
}

void bad_value_lends(GValue *value) {
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(g_value_get_object(value));
}

int bad_lookup(GVariant *dict) {
  g_autoptr(GVariant) a = g_variant_lookup_value(dict, "a", NULL);
  // { dg-warning "rcopt-leak" .+1 }
  GVariant *b = g_variant_lookup_value(dict, "b", NULL);
  return a && b;
}

void bad_source(GMainContext *context) {
  // { dg-warning "rcopt-leak" .+1 }
  g_source_attach(g_timeout_source_new(1), context);
}

GObject *bad_second_reference(void) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_object_ref(g_object_new(G_TYPE_OBJECT, NULL));
}

GBytes *bad_steals_too_late(GBytes **out) {
  g_autoptr(GBytes) bytes = g_bytes_new("a", 1);
  // { dg-warning "rcopt-over-release" .+1 }
  *out = bytes;
  return NULL;
}

void good_queue(GQueue *queue, GAsyncQueue *other) {
  g_queue_push_tail(queue, g_bytes_new("a", 1));
  g_async_queue_push(other, g_bytes_new("a", 1));
}

GVariant *good_floating_twice(GVariant *given) {
  g_variant_ref_sink(given);
  GVariant *pair = g_variant_new("(vv)", given, given);
  g_variant_unref(given);
  return pair;
}

int good_equal_consumes_nothing(GVariant *given) {
  GVariant *one = g_variant_new_int32(1);
  int same = g_variant_equal(given, one) || g_variant_compare(one, given);
  g_variant_unref(one);
  return same;
}

void good_table_keeps(GObject *obj) {
  GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  GObject *made = g_object_new(G_TYPE_OBJECT, NULL);
  g_hash_table_insert(table, g_strdup("a"), g_object_ref(obj));
  g_hash_table_insert(table, g_strdup("b"), made);
  g_object_notify(made, "name");
  GObject *taken = g_hash_table_lookup(table, "a");
  g_hash_table_steal(table, "a");
  g_hash_table_destroy(table);
  g_object_unref(taken);
}

void good_autolist(void) {
  g_autolist(GObject) all = NULL;
  all = g_list_append(all, g_object_new(G_TYPE_OBJECT, NULL));
}

gboolean good_out_or_release(GFile *file, GFileInfo **out, GError **error) {
  GFileInfo *info = g_file_query_info(file, "*", 0, NULL, error);
  if (!info)
    return FALSE;
  if (out)
    *out = info;
  else
    g_object_unref(info);
  return TRUE;
}

gboolean good_failure_leaves_stale_result(GBytes **out, int size) {
  *out = g_bytes_new("a", 1);
  if (size < 0) {
    g_bytes_unref(*out);
    return FALSE;
  }
  return TRUE;
}

void bad_field_set_twice(App *app) {
  // { dg-warning "rcopt-leak" .+1 }
  app->config = json_object();
  app->config = json_array();
}

char *bad_dump(json_t *given) {
  // { dg-warning "rcopt-leak" .+1 }
  return json_dumps(json_deep_copy(given), 0);
}

void bad_retains_for_set(json_t *to, json_t *from) {
  // { dg-warning "rcopt-leak" .+1 }
  json_object_set(to, "a", json_incref(json_object_get(from, "a")));
}

void bad_shares_item(json_t *left, json_t *right) {
  json_t *item = json_integer(1);
  json_array_append_new(left, item);
  // { dg-warning "rcopt-over-release" .+1 }
  json_array_append_new(right, item);
}

json_t *bad_cleanup_after_steal(void) {
  json_t *root = json_object(), *list = json_array();
  if (json_object_set_new(root, "list", list) || json_array_append_new(list, json_true())) {
    // { dg-warning "rcopt-over-release" .+1 }
    json_decref(list);
    json_decref(root);
    return NULL;
  }
  return root;
}

void good_moves_member(json_t *from, json_t *to) {
  json_t *value = json_incref(json_array_get(from, 0));
  json_array_remove(from, 0);
  json_array_append_new(to, value);
}

PyObject *bad_allocates(PyTypeObject *type, PyObject *args) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *self = type->tp_alloc(type, 0);
  int size;
  return self && PyArg_ParseTuple(args, "i", &size) ? self : NULL;
}

PyObject *bad_arguments(PyObject *function, PyObject *item) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *args = PyTuple_Pack(1, item);
  return args ? PyObject_Call(function, args, NULL) : NULL;
}

int bad_truth(PyObject *a, PyObject *b) {
  // { dg-warning "rcopt-leak" .+1 }
  PyObject *less = PyObject_RichCompare(a, b, Py_LT);
  return less == Py_True;
}

PyObject *bad_none_is_leaked(PyObject *function) {
  // { dg-warning "rcopt-leak" .+1 }
  if (PyObject_CallNoArgs(function) == NULL)
    return NULL;
  Py_RETURN_NONE;
}

PyObject *bad_module_table(PyObject *module) {
  PyObject *names = PyModule_GetDict(module), *keys = PyDict_Keys(names);
  // { dg-warning "rcopt-over-release" .+1 }
  Py_DECREF(names);
  return keys;
}

PyObject *bad_message(PyObject *obj) {
  PyObject *text = PyObject_Repr(obj);
  if (!text)
    return NULL;
  Py_DECREF(text);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return PyErr_Format(PyExc_ValueError, "bad %U", text);
}

PyObject *bad_returns_released(long n) {
  PyObject *list = PyList_New(0), *item = PyLong_FromLong(n);
  if (list && (!item || PyList_Append(list, item) < 0))
    Py_DECREF(list);
  Py_XDECREF(item);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return list;
}

PyObject *good_none_or_new(PyObject *given, int flag) {
  PyObject *result = flag ? Py_None : Py_False;
  if (given != Py_None)
    return PyObject_Str(given);
  Py_INCREF(result);
  return result;
}

PyObject *good_fills_with_none(Py_ssize_t n) {
  PyObject *list = PyList_New(n);
  for (Py_ssize_t i = 0; list && i < n; i++) {
    PyList_SET_ITEM(list, i, Py_None);
    Py_INCREF(Py_None);
  }
  return list;
}

PyObject *good_arguments_are_reused(PyObject *function, long n) {
  PyObject *args = PyTuple_New(1), *result = NULL;
  for (long i = 0; args && i < n; i++) {
    PyTuple_SetItem(args, 0, PyLong_FromLong(i));
    Py_XSETREF(result, PyObject_CallObject(function, args));
    if (!result)
      break;
  }
  Py_XDECREF(args);
  return result;
}

PyObject *good_capsule(void) {
  return PyCapsule_New(json_object(), NULL, NULL);
}
