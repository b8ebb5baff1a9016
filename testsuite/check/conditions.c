// Conditions that go together must not be mixed.
// { dg-pkg "jansson" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <jansson.h>
#include <stdbool.h>

struct options {
  int copy;
  unsigned deep : 1;
};
void work(void);

size_t good_same_bit(json_t *given, int flags) {
  json_t *it = flags & 4 ? json_copy(given) : given;
  size_t size = json_array_size(it);
  if (flags & 4)
    json_decref(it);
  return size;
}

size_t bad_other_bit(json_t *given, int flags) {
  // { dg-warning "rcopt-leak" .+1 }
  json_t *it = flags & 4 ? json_copy(given) : given;
  size_t size = json_array_size(it);
  if (flags & 8)
    json_decref(it);
  return size;
}

void good_same_field(json_t *given, struct options *how) {
  json_t *it = how->copy || how->deep ? json_copy(given) : given;
  work();
  if (how->copy || how->deep)
    json_decref(it);
}

void good_same_order(int a, int b) {
  json_t *it;
  if (a < b)
    it = json_array();
  work();
  if (b > a)
    json_decref(it);
}

void good_switch(json_t *given, int mode) {
  json_t *it;
  switch (mode) {
  case 2:
    it = json_array();
    break;
  case 5:
    it = json_array_get(given, 1);
    break;
  default:
    it = json_array_get(given, 0);
  }
  if (mode == 2)
    json_decref(it);
}

void good_compares_pointers(json_t *given) {
  json_t *it = json_is_array(given) ? given : json_array();
  work();
  if (it != given)
    json_decref(it);
}

void good_same_call(json_t *given, const char *mode) {
  json_t *it = __builtin_strcmp(mode, "copy") == 0 ? json_copy(given) : given;
  if (__builtin_strcmp(mode, "copy") == 0)
    json_decref(it);
}

void good_counter(json_t *list) {
  json_t *first;
  int count = 0;
  for (size_t i = 0; i < json_array_size(list); i++)
    if (count++ == 0)
      first = json_array();
  if (count > 0)
    json_decref(first);
}

void good_flag_set_in_loop(json_t *list) {
  json_t *best = json_array_get(list, 0);
  bool owned = false;
  for (size_t i = 1; i < json_array_size(list); i++) {
    if (owned)
      json_decref(best);
    best = json_copy(json_array_get(list, i));
    owned = true;
  }
  if (owned)
    json_decref(best);
}

void good_retains_in_loop(json_t *it, int n) {
  for (int i = 0; i < n; i++)
    json_incref(it);
  work();
  for (int i = 0; i < n; i++)
    json_decref(it);
}

void bad_releases_in_loop(int n) {
  // { dg-warning "rcopt-leak" .+1 }
  json_t *it = json_array();
  for (int i = 0; i < n; i++)
    // { dg-warning "rcopt-over-release" .+1 }
    json_decref(it);
}

json_t *good_exit_needs_no_release(const char *text) {
  json_t *root = json_loads(text, 0, NULL);
  if (!json_is_array(root))
    exit(1);
  return root;
}
