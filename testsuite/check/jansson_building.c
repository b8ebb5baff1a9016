// Building JSON values with the stealing and non-stealing setters.
// { dg-pkg "jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <jansson.h>

int bad_add_name(json_t *user, const char *name) {
  // { dg-warning "rcopt-leak" .+1 }
  return json_object_set(user, "name", json_string(name));
}

int good_add_address(json_t *user, const char *city) {
  json_t *address = json_object();
  if (json_object_set_new(user, "address", address) != 0)
    return -1;
  return json_object_set_new(address, "city", json_string(city));
}

int bad_append_reading(json_t *series, int value) {
  json_t *item = json_integer(value);
  if (json_array_append_new(series, item) != 0) {
    // { dg-warning "rcopt-over-release" .+1 }
    json_decref(item);
    return -1;
  }
  return 0;
}

int good_append_twice(json_t *left, json_t *right, int value) {
  json_t *item = json_integer(value);
  if (json_array_append(left, item) != 0) {
    json_decref(item);
    return -1;
  }
  return json_array_append_new(right, item);
}

json_t *bad_range(int from, int to) {
  // { dg-warning "rcopt-leak" .+1 }
  json_t *list = json_array();
  if (!list || from > to)
    return NULL;
  for (int i = from; i <= to; i++)
    json_array_append_new(list, json_integer(i));
  return list;
}

json_t *good_envelope(json_t *shared_header, int id) {
  json_t *body = json_integer(id);
  if (!body)
    return NULL;
  return json_pack("{s:O,s:o}", "header", shared_header, "body", body);
}

char *bad_render_status(int code) {
  json_t *status = json_object();
  if (!status)
    return NULL;
  json_object_set_new(status, "code", json_integer(code));
  json_decref(status);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return json_dumps(status, JSON_COMPACT);
}

int good_add_flags(json_t *target, int enabled) {
  json_t *flag = enabled ? json_true() : json_false();
  if (json_object_set(target, "enabled", flag) != 0)
    return -1;
  return json_object_set(target, "expires", json_null());
}
