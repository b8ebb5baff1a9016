// An annotated box of an opaque type is allocated only where it escapes.
// { dg-do run }
// { dg-plain-sources "inputs/number.cc" }
// { dg-options "-fdump-tree-optimized" }
#include "inputs/number.h"

[[gnu::noinline]] double never_escapes(int terms) {
  number *sum = number_new(0);
  for (int i = 0; i < terms; ++i) {
    number *next = number_new(number_value(sum) + i);
    number_unref(sum);
    sum = next;
  }
  const double total = number_value(sum);
  number_unref(sum);
  return total;
}
// { dg-final { scan-dump-not "number_new" optimized never_escapes } }

[[gnu::noinline]] void escapes_with_two_references(double value) {
  number *box = number_new(value);
  number_ref(box);
  if (value > 1)
    number_print(box);
  number_unref(box);
  number_unref(box);
}

int main() {
  escapes_with_two_references(0);
  escapes_with_two_references(never_escapes(10));
}
