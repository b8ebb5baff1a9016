#include "number.h"

#include <cstdio>

struct number {
  RCOPT_NONZERO_COUNT int refs;
  double value;
};

number *number_new(double value) {
  return new number{1, value};
}
double number_value(const number *box) {
  return box->value;
}
void number_ref(number *box) {
  ++box->refs;
}
void number_unref(number *box) {
  if (--box->refs == 0)
    delete box;
}
void number_print(number *box) {
  std::printf("%g with %d\n", box->value, box->refs);
}
