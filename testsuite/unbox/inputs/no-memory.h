// For tests of a Jansson allocation that fails after it was delayed.
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static void *no_memory(size_t n) {
  (void)n;
  return NULL;
}

// Ends a function: its box `x` escapes through `out` only if `keep` is set.
#define KEEP_OR_READ                                                                               \
  if (keep) {                                                                                      \
    *out = x;                                                                                      \
    return 0;                                                                                      \
  }                                                                                                \
  int r = json_integer_value(x);                                                                   \
  json_decref(x);                                                                                  \
  return r;
