// Parsing JSON text and reading borrowed members out of the result.
// { dg-pkg "jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
// { dg-variants "-O0" "-O2" }
#include <jansson.h>

struct client {
  json_t *settings;
};

int bad_read_port(const char *text) {
  // { dg-warning "rcopt-leak" .+1 }
  json_t *root = json_loads(text, 0, NULL);
  if (!root)
    return -1;
  json_t *port = json_object_get(root, "port");
  if (!json_is_integer(port))
    return -1;
  int n = (int)json_integer_value(port);
  json_decref(root);
  return n;
}

int good_read_port(const char *text) {
  int n = -1;
  json_t *root = json_loads(text, 0, NULL);
  if (!json_is_object(root))
    goto out;
  json_t *port = json_object_get(root, "port");
  if (!json_is_integer(port))
    goto out;
  n = (int)json_integer_value(port);
out:
  json_decref(root);
  return n;
}

size_t bad_count_hosts(const char *text) {
  json_t *root = json_loads(text, 0, NULL);
  if (!root)
    return 0;
  json_t *hosts = json_object_get(root, "hosts");
  size_t n = json_array_size(hosts);
  json_decref(hosts);
  // { dg-warning "rcopt-over-release" .+1 }
  json_decref(root);
  return n;
}

int good_take_member(const char *text, const char *key, json_t **out) {
  json_t *root = json_loads(text, 0, NULL);
  if (!root)
    return -1;
  *out = json_incref(json_object_get(root, key));
  json_decref(root);
  return *out ? 0 : -1;
}

double bad_read_ratio(const char *text) {
  json_t *root = json_loads(text, 0, NULL);
  if (!root)
    return 0;
  json_t *ratio = json_object_get(root, "ratio");
  json_decref(root);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return json_number_value(ratio);
}

int good_reload(struct client *c, const char *text) {
  json_t *fresh = json_loads(text, 0, NULL);
  if (!fresh)
    return -1;
  json_t *old = c->settings;
  c->settings = fresh;
  json_decref(old);
  return 0;
}

json_t *bad_last_document(const char *const *lines, int n) {
  json_t *last = NULL;
  for (int i = 0; i < n; i++)
    // { dg-warning "rcopt-leak" .+1 }
    last = json_loads(lines[i], 0, NULL);
  return last;
}

size_t good_scoped(const char *text) {
  json_auto_t *root = json_loads(text, 0, NULL);
  if (!json_is_array(root))
    return 0;
  return json_array_size(root);
}
