// The words and places of the warnings and their notes. The checker changes no code.
// { dg-options "-fplugin-arg-rcopt-warn -fplugin-arg-rcopt-model=inputs/things.toml" }
// { dg-options "-fplugin-arg-rcopt-disable=pairs,unbox -I../../include" }
// { dg-variants "-O0" "-Os" "-O3" }
#include "inputs/things.h"
#include <rcopt-warn.h>

thing *leaks(int fail) {
  // { dg-warning "the reference to .it. from .thing_new. is leaked" .+1 }
  thing *it = thing_new();
  if (fail)
    return 0; // { dg-note "nothing releases it" }
  return it;
}

int uses_item(void) {
  thing *list = thing_new();
  thing *first = thing_first(list); // { dg-note "gives a borrowed reference" }
  thing_unref(list);                // { dg-note "ends its life" }
  return first->size;               // { dg-warning ".first. is used after its owner was released" }
}

#define DROP(it) thing_unref(it)

void releases_twice(void) {
  thing *it = thing_new(); // { dg-note "gives a new reference" }
  DROP(it);                // { dg-note "ends its life" }
  DROP(it);                // { dg-warning "gives up a reference to .it. that this function" }
}

void one_line_is_suppressed(thing *list) {
  RCOPT_UNCHECKED(thing_new());
  RCOPT_UNCHECKED(DROP(thing_first(list)));
  thing_new(); // { dg-warning "rcopt-leak" }
}

RCOPT_UNCHECKED_FUNCTION void whole_function_is_suppressed(void) {
  thing_new();
}

// { dg-final { check-unchanged } }
