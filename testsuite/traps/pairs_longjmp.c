// A longjmp leaves between retain and release, and the recovery code does the release instead.
// { dg-do run }
// { dg-pkg "jansson" }
#include <jansson.h>
#include <setjmp.h>
#include <stdio.h>

static jmp_buf recover;

__attribute__((noinline)) static void require_items(size_t n) {
  if (n == 0)
    longjmp(recover, 1);
}

__attribute__((noinline)) static size_t count(json_t *list) {
#ifdef NAIVE
  size_t n = json_array_size(list);
  require_items(n);
#else
  json_incref(list);
  size_t n = json_array_size(list);
  require_items(n);
  json_decref(list);
#endif
  return n;
}

__attribute__((noinline)) static void report(json_t *list) {
  if (setjmp(recover) == 0) {
    printf("%zu items\n", count(list));
  } else {
    printf("empty, %zu references\n", list->refcount);
    json_decref(list);
  }
}

int main(void) {
  json_t *doc = json_pack("[[i,i],[]]", 1, 2);
  json_t *empty = json_incref(json_array_get(doc, 1));
  report(json_array_get(doc, 0));
  report(empty);
  printf("%zu references left\n", empty->refcount);
  fflush(stdout);
  json_decref(empty);
  json_decref(doc);
  return 0;
}
