// Floating references, and GLib containers that own their elements.
// { dg-pkg "gobject-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <glib-object.h>

GVariant *bad_builder_consumes(int n) {
  GVariantBuilder builder;
  GVariant *item = g_variant_new_int32(n);
  g_variant_builder_init(&builder, G_VARIANT_TYPE("ai"));
  g_variant_builder_add_value(&builder, item);
  // { dg-warning "rcopt-over-release" .+1 }
  g_variant_unref(item);
  return g_variant_builder_end(&builder);
}

GVariant *good_builder(GVariant *extra, int n) {
  g_autoptr(GVariantBuilder) builder = g_variant_builder_new(G_VARIANT_TYPE_VARDICT);
  g_autoptr(GVariant) kept = g_variant_ref_sink(g_variant_new_int32(n));
  g_variant_builder_add(builder, "{sv}", "a", g_variant_new_string("a"));
  g_variant_builder_add(builder, "{sv}", "b", kept);
  g_variant_builder_add(builder, "{sv}", "c", extra);
  return g_variant_new("(@a{sv})", g_variant_builder_end(builder));
}

GVariant *bad_wraps_ordinary(GVariant *tuple) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_variant_new_variant(g_variant_get_child_value(tuple, 0));
}

char *bad_floating_is_only_read(int n) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_variant_print(g_variant_new("(i)", n), FALSE);
}

int bad_iterates(GVariant *dict) {
  GVariantIter iter;
  GVariant *value;
  const char *key;
  int total = 0;
  g_variant_iter_init(&iter, dict);
  // { dg-warning "rcopt-leak" .+1 }
  while (g_variant_iter_next(&iter, "{&sv}", &key, &value))
    total += g_variant_get_int32(value);
  return total;
}

int good_iter_loop(GVariant *dict) {
  GVariantIter iter;
  GVariant *value;
  const char *key;
  int total = 0;
  g_variant_iter_init(&iter, dict);
  while (g_variant_iter_loop(&iter, "{&sv}", &key, &value))
    total += g_variant_get_int32(value);
  return total;
}

gsize bad_get(GVariant *tuple) {
  GVariant *list;
  int id;
  // { dg-warning "rcopt-leak" .+1 }
  g_variant_get(tuple, "(i@as)", &id, &list);
  return g_variant_n_children(list);
}

char *bad_string_outlives_variant(const char *text) {
  GVariant *value = g_variant_ref_sink(g_variant_new_string(text));
  const char *inside = g_variant_get_string(value, NULL);
  g_variant_unref(value);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_strdup(inside);
}

guint8 bad_data_outlives_bytes(const char *text) {
  GBytes *bytes = g_bytes_new(text, 4);
  gsize size;
  const guint8 *data = g_bytes_get_data(bytes, &size);
  g_bytes_unref(bytes);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return data[size - 1];
}

GPtrArray *bad_array_owns(void) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_object_unref);
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_ptr_array_add(all, obj);
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(obj);
  return all;
}

void good_array_only_points(void) {
  GPtrArray *all = g_ptr_array_new();
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_ptr_array_add(all, obj);
  g_ptr_array_free(all, TRUE);
  g_object_unref(obj);
}

gsize bad_element_outlives_array(void) {
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(all, g_bytes_new("a", 1));
  GBytes *first = g_ptr_array_index(all, 0);
  g_ptr_array_unref(all);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_bytes_get_size(first);
}

GBytes *good_element_is_taken_out(void) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  GBytes *bytes = g_bytes_new("a", 1);
  g_ptr_array_add(all, bytes);
  g_ptr_array_steal_index(all, 0);
  return bytes;
}

GHashTable *bad_table_gets_second_reference(void) {
  GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  // { dg-warning "rcopt-leak" .+1 }
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
  g_hash_table_insert(table, "a", g_object_ref(obj));
  return table;
}

gpointer bad_value_outlives_entry(const char *key) {
  g_autoptr(GHashTable) table =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  g_hash_table_insert(table, (gpointer)key, g_object_new(G_TYPE_OBJECT, NULL));
  GObject *obj = g_hash_table_lookup(table, key);
  g_hash_table_remove(table, key);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_object_get_data(obj, "tag");
}

char **good_array_becomes_strv(void) {
  GPtrArray *all = g_ptr_array_new();
  g_ptr_array_add(all, NULL);
  return (char **)g_ptr_array_free(all, FALSE);
}

int bad_array_on_error(int n) {
  // { dg-warning "rcopt-leak" .+1 }
  GArray *all = g_array_new(FALSE, FALSE, sizeof n);
  g_array_append_val(all, n);
  if (n < 0)
    return -1;
  n = g_array_index(all, int, 0);
  g_array_free(all, TRUE);
  return n;
}

gboolean bad_match_info(GRegex *regex, const char *text) {
  GMatchInfo *info;
  // { dg-warning "rcopt-leak" .+1 }
  if (!g_regex_match(regex, text, 0, &info))
    return FALSE;
  g_match_info_free(info);
  return TRUE;
}

GDateTime *bad_date_chain(void) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_date_time_add_days(g_date_time_new_now_utc(), 1);
}

guint good_context_keeps_source(GSourceFunc callback, GObject *obj) {
  GSource *source = g_idle_source_new();
  g_source_set_callback(source, callback, g_object_ref(obj), g_object_unref);
  g_source_attach(source, NULL);
  g_source_unref(source);
  return g_source_get_id(source);
}

void bad_sink_adds_nothing(void) {
  GObject *obj = g_object_new(G_TYPE_INITIALLY_UNOWNED, NULL);
  g_object_ref_sink(obj);
  g_object_unref(obj);
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(obj);
}

void bad_sink_adds_one(void) {
  // { dg-warning "rcopt-leak" .+1 }
  g_object_unref(g_object_ref_sink(g_object_new(G_TYPE_OBJECT, NULL)));
}

void good_may_be_floating(GType type) {
  g_object_unref(g_object_ref_sink(g_object_new(type, NULL)));
}
