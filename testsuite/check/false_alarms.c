// Idioms of real programs that look like bugs to a simpler checker.
// { dg-pkg "python3-embed gio-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <Python.h>
#include <gio/gio.h>

// A helper that is only called may steal its argument or lend its result. Only one whose address
// is taken must follow the interpreter's convention.
static PyObject *call_and_release(PyObject *function, PyObject *argument) {
  PyObject *result = PyObject_CallOneArg(function, argument);
  Py_DECREF(argument);
  return result;
}

PyObject *good_called_helper(PyObject *function) {
  PyObject *argument = PyList_New(0);
  return argument ? call_and_release(function, argument) : NULL;
}

static PyObject *bad_method(PyObject *unit, PyObject *list) {
  PyObject *size = PyLong_FromSsize_t(PyList_Size(list));
  // { dg-warning "rcopt-over-release" .+1 }
  Py_DECREF(list);
  return size;
}
PyMethodDef methods[] = {{"size", bad_method, METH_O, NULL}, {NULL}};

typedef struct {
  PyObject_HEAD PyObject *handlers;
} Table;

PyObject *good_public_helper_lends(Table *self, PyObject *key) {
  return PyDict_GetItem(self->handlers, key);
}

// Success with nothing, success with an object and failure must not blur into one outcome.
static int find_handler(Table *table, PyObject **handler) {
  *handler = NULL;
  if (!table->handlers)
    return 0;
  if (PyErr_CheckSignals())
    return -1;
  *handler = PyObject_GetAttrString(table->handlers, "default");
  return 0;
}

PyObject *good_three_outcomes(Table *table) {
  PyObject *handler;
  return find_handler(table, &handler) ? NULL : handler;
}

// The leak is the method's, and is not reported again in its caller.
PyObject *bad_adds(PyObject *self, PyObject *item) {
  // { dg-warning "rcopt-leak" .+1 }
  Py_INCREF(item);
  PyList_Append(self, item);
  Py_RETURN_NONE;
}

PyObject *good_caller_of_leak(PyObject *list, PyObject *item) {
  return bad_adds(list, item);
}

GVariant *good_found_goes_with_value(GTree *tree) {
  gpointer value = NULL;
  gboolean found = g_tree_lookup_extended(tree, "key", NULL, &value);
  if (value)
    g_variant_ref(value);
  return found ? value : NULL;
}

typedef struct {
  GDBusMethodInvocation *invocation;
} Request;

void good_struct_holds_two(Request *request) {
  g_dbus_method_invocation_return_value(request->invocation, NULL);
  g_object_unref(request->invocation);
}

void good_take_ref_in_place(GVariant *(*get)(void)) {
  GVariant *value = get();
  g_variant_take_ref(value);
  g_variant_unref(value);
}

GObject *good_property_is_lent(GObject *filter) {
  GObject *base;
  g_object_get(filter, "base-stream", &base, NULL);
  if (base)
    g_object_unref(base);
  return base;
}

GDBusMessage *wait_for_reply(GError **error);

static GVariant *body_of(GDBusMessage *reply, GError **error) {
  if (g_dbus_message_to_gerror(reply, error))
    return NULL;
  return g_variant_ref(g_dbus_message_get_body(reply));
}

GVariant *good_result_rules_error_out(void) {
  GError *error = NULL;
  GDBusMessage *reply = wait_for_reply(&error);
  GVariant *body = reply ? body_of(reply, &error) : NULL;
  return error ? NULL : body;
}

void good_callback_gets_task(GObject *self, GSource *source, GSourceFunc finish) {
  g_task_attach_source(g_task_new(self, NULL, NULL, NULL), source, finish);
}

void good_pushes_context(void) {
  g_main_context_push_thread_default(g_main_context_new());
}

void good_pops_context(void) {
  GMainContext *context = g_main_context_get_thread_default();
  g_main_context_pop_thread_default(context);
  g_main_context_unref(context);
}
