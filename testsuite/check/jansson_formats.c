// Packing, unpacking, iterating over and changing JSON values.
// { dg-pkg "jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <jansson.h>
#include <string.h>

json_t *bad_pack_retains(int id) {
  // { dg-warning "rcopt-leak" .+1 }
  return json_pack("{s:O}", "id", json_integer(id));
}

json_t *bad_pack_steals(json_t *root) {
  // { dg-warning "rcopt-over-release" .+1 }
  return json_pack("[s#,o]", "ab", 1, json_object_get(root, "a"));
}

size_t bad_unpack_retains(json_t *root) {
  json_t *list;
  int id;
  // { dg-warning "rcopt-leak" .+1 }
  return json_unpack(root, "{s:i,s:O}", "id", &id, "list", &list) ? 0 : json_array_size(list);
}

void bad_unpack_lends(json_t *root) {
  json_t *list;
  if (json_unpack(root, "{s:o}", "list", &list) == 0)
    // { dg-warning "rcopt-over-release" .+1 }
    json_decref(list);
}

char *bad_unpacked_text(const char *text) {
  const char *name = NULL;
  json_t *root = json_loads(text, 0, NULL);
  int status = json_unpack(root, "{s:s}", "name", &name);
  json_decref(root);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return status ? NULL : strdup(name);
}

const char *bad_returns_text(const char *text) {
  json_auto_t *root = json_loads(text, 0, NULL);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return json_string_value(json_object_get(root, "name"));
}

int bad_stores_text(const char *text, const char **name) {
  json_t *root = json_loads(text, 0, NULL);
  if (!root)
    return -1;
  // { dg-warning "rcopt-use-after-release" .+1 }
  *name = json_string_value(json_object_get(root, "name"));
  json_decref(root);
  return 0;
}

void bad_merge(json_t *to, json_t *from) {
  const char *key;
  json_t *value;
  // { dg-warning "rcopt-over-release" .+1 }
  json_object_foreach(from, key, value) json_object_set_new(to, key, value);
}

json_t *good_filter(json_t *list) {
  size_t i;
  json_t *value, *kept = json_array();
  json_array_foreach(list, i, value) {
    if (json_is_string(value))
      json_array_append_new(kept, json_incref(value));
    else if (json_is_object(value))
      json_array_append(kept, value);
  }
  return kept;
}

void bad_rename(json_t *object) {
  json_t *value = json_object_get(object, "old");
  json_object_del(object, "old");
  // { dg-warning "rcopt-use-after-release" .+1 }
  json_object_set(object, "new", value);
}

void good_rename(json_t *object) {
  json_t *value = json_object_get(object, "old");
  json_object_del(object, "other");
  json_object_set(object, "new", value);
  json_object_del(object, "old");
  json_array_clear(value);
}

json_int_t bad_clear(json_t *list) {
  json_t *first = json_array_get(list, 0);
  json_array_clear(list);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return json_integer_value(first);
}

int bad_update(json_t *settings, const char *text) {
  // { dg-warning "rcopt-leak" .+1 }
  return json_object_update(settings, json_loads(text, 0, NULL));
}

int good_update(json_t *settings, const char *text) {
  return json_object_update_new(settings, json_loads(text, 0, NULL));
}

json_t *good_get_or_create(json_t *root) {
  json_t *list = json_object_get(root, "list");
  if (!list) {
    list = json_array();
    json_object_set_new(root, "list", list);
  }
  return list;
}

void bad_releases_argument_twice(json_t *list, json_t *item) {
  if (json_array_append_new(list, item))
    // { dg-warning "rcopt-over-release" .+1 }
    json_decref(item);
}

json_t *good_descend(const char *text) {
  json_t *root = json_loads(text, 0, NULL), *node = root;
  while (json_is_array(node))
    node = json_array_get(node, 0);
  json_incref(node);
  json_decref(root);
  return node;
}
