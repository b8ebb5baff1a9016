// The checker follows annotated conventions.
// { dg-options "-fplugin-arg-rcopt-warn" }
#include "inputs/number.h"

void consumed(void) {
  number_keep(number_new(1));
}

void consumed_and_released(void) {
  number *box = number_new(1);
  number_keep(box);
  number_unref(box); // { dg-warning "rcopt-over-release" }
}

void only_borrowed(void) {
  number_print(number_parse("1")); // { dg-warning "rcopt-leak" }
}

void releases_a_borrowed_result(struct list *list) {
  number_unref(number_first(list)); // { dg-warning "rcopt-over-release" }
}
