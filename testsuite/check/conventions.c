// Correct code whose convention is unusual, beside the bugs that resemble it.
// { dg-pkg "gio-2.0 jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <gio/gio.h>
#include <jansson.h>

int good_constants_never_die(json_t *list) {
  json_t *flag = json_true();
  json_array_append_new(list, flag);
  json_decref(flag);
  json_decref(flag);
  return json_is_true(flag);
}

json_t *good_flag_comes_out(json_t *root, int *owned) {
  json_t *value = json_object_get(root, "a");
  *owned = !value;
  return value ? value : json_array();
}

json_t *good_flag_goes_in(json_t *root, int copy) {
  json_t *value = json_object_get(root, "a");
  return copy ? json_copy(value) : value;
}

size_t good_members_move_on(json_t *settings) {
  json_t *more = json_object(), *list = json_array();
  json_object_set_new(more, "list", list);
  json_object_update_new(settings, more);
  return json_array_size(list);
}

void good_sinks_only_if_floating(void) {
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  if (g_object_is_floating(obj))
    g_object_ref_sink(obj);
  g_object_unref(obj);
}

void good_contents_outlive_array(void) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_object_unref);
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_ptr_array_add(all, obj);
  gpointer *contents = all->pdata;
  g_ptr_array_free(all, FALSE);
  g_object_notify(contents[0], "name");
  g_object_unref(obj);
  g_free(contents);
}

void bad_contents_die_with_array(void) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_object_unref);
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_ptr_array_add(all, obj);
  g_ptr_array_free(all, TRUE);
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(obj);
}

GBytes *bad_stream_after_steal(void) {
  // { dg-warning "rcopt-leak" .+1 }
  GOutputStream *out = g_memory_output_stream_new_resizable();
  g_output_stream_close(out, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(out));
}

void good_two_results(GObject **first, GObject **second) {
  *first = g_object_new(G_TYPE_OBJECT, NULL);
  *second = g_object_ref(*first);
}

typedef struct {
  int id;
  json_t *body;
} message;

void good_copies_struct(message *to, const message *from) {
  *to = *from;
  json_incref(to->body);
}

void good_moves_struct(message *to, message *scratch) {
  scratch->body = json_object();
  *to = *scratch;
  scratch->body = NULL;
}

message *good_frees_holder(int fail) {
  message *it = malloc(sizeof *it);
  if (!it)
    return NULL;
  it->body = json_object();
  if (fail) {
    json_decref(it->body);
    free(it);
    return NULL;
  }
  return it;
}

void bad_frees_holder(void) {
  message *it = malloc(sizeof *it);
  // { dg-warning "rcopt-leak" .+1 }
  json_t *body = json_object();
  if (!it)
    return;
  it->body = body;
  json_decref(it->body);
  free(it);
}

static void clear_value(json_t **slot) {
  json_decref(*slot);
  *slot = NULL;
}

void bad_own_cleanup(void) {
  // { dg-warning "rcopt-over-release" .+1 }
  __attribute__((cleanup(clear_value))) json_t *it = json_object();
  json_decref(it);
}

static json_t *wrap(json_t *inner) {
  return json_pack("{s:o}", "value", inner);
}
static GObject *hold(GObject *obj) {
  return g_object_ref(obj);
}
static json_t *same(json_t *it) {
  return it;
}

json_t *good_helpers_nest(void) {
  return same(wrap(wrap(json_array())));
}

json_t *bad_helpers_nest(json_t *root) {
  // { dg-warning "rcopt-over-release" .+1 }
  return wrap(same(json_object_get(root, "a")));
}

void bad_helper_retains(GObject *obj) {
  // { dg-warning "rcopt-leak" .+1 }
  g_object_notify(hold(obj), "name");
}

void bad_list_drops_item(GListStore *store, int n) {
  for (int i = 0; i < n; i++) {
    // { dg-warning "rcopt-leak" .+1 }
    GObject *item = g_list_model_get_item(G_LIST_MODEL(store), i);
    switch (GPOINTER_TO_INT(g_object_get_data(item, "kind"))) {
    case 1:
      continue;
    default:
      break;
    }
    g_object_unref(item);
  }
}
