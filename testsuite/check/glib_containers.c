// Reference-counted GLib containers, byte buffers and variants.
// { dg-pkg "gobject-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <glib-object.h>

gsize bad_total_size(const char *const *lines, int n) {
  gsize total = 0;
  for (int i = 0; i < n; i++) {
    // { dg-warning "rcopt-leak" .+1 }
    GBytes *bytes = g_bytes_new(lines[i], strlen(lines[i]));
    if (g_bytes_get_size(bytes) < 2)
      continue;
    total += g_bytes_get_size(bytes);
    g_bytes_unref(bytes);
  }
  return total;
}

GPtrArray *good_make_objects(int n) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_object_unref);
  for (int i = 0; i < n; i++) {
    GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
    g_ptr_array_add(all, obj);
    g_object_set_data(obj, "index", GINT_TO_POINTER(i));
  }
  return all;
}

gboolean bad_check_header(const char *data, gsize size) {
  gboolean ok = TRUE;
  GBytes *bytes = g_bytes_new(data, size);
  if (g_bytes_get_size(bytes) < 4) {
    g_bytes_unref(bytes);
    ok = FALSE;
    goto out;
  }
  ok = data[0] == 'P';
out:
  // { dg-warning "rcopt-over-release" .+1 }
  g_bytes_unref(bytes);
  return ok;
}

gboolean good_split(GBytes *packet, GBytes **head_out, GBytes **body_out) {
  gsize size = g_bytes_get_size(packet);
  GBytes *head = NULL, *body = NULL;
  gboolean ok = FALSE;
  if (size < 4)
    goto out;
  head = g_bytes_new_from_bytes(packet, 0, 4);
  if (size == 4)
    goto out;
  body = g_bytes_new_from_bytes(packet, 4, size - 4);
  *head_out = g_steal_pointer(&head);
  if (body_out)
    *body_out = g_steal_pointer(&body);
  ok = TRUE;
out:
  g_clear_pointer(&head, g_bytes_unref);
  g_clear_pointer(&body, g_bytes_unref);
  return ok;
}

guint bad_count_distinct(char **words) {
  GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (; *words; words++)
    g_hash_table_add(seen, *words);
  g_hash_table_unref(seen);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_hash_table_size(seen);
}

GVariant *good_wrap_floating(int id, const char *label) {
  GVariant *parts[2];
  parts[0] = g_variant_new_int32(id);
  parts[1] = g_variant_new_string(label);
  return g_variant_ref_sink(g_variant_new_tuple(parts, 2));
}

int bad_first_field(GVariant *tuple) {
  // { dg-warning "rcopt-leak" .+1 }
  GVariant *field = g_variant_get_child_value(tuple, 0);
  return g_variant_get_int32(field);
}

guint good_second_reference(const char *word) {
  GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
  GHashTable *view = g_hash_table_ref(table);
  g_hash_table_add(table, (gpointer)word);
  g_hash_table_unref(table);
  guint n = g_hash_table_size(view);
  g_hash_table_unref(view);
  return n;
}
