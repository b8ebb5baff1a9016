// What the dump shows of function summaries and of the address walker.
// { dg-pkg "jansson" }
// { dg-options "-fdump-ipa-all" }
#include <jansson.h>
#include <stdint.h>

#define NOINLINE __attribute__((noinline))

void unknown(void);
json_t **kept;
uintptr_t as_integer;

NOINLINE void balanced(json_t **read, json_t **written, json_t **captured) {
  json_t *value = json_incref(*read);
  *written = NULL;
  kept = captured;
  json_decref(value);
}
// { dg-final { scan-dump "summary of balanced: quiet, read borrowed, written written, captured captured" rcopt_scalarise } }

NOINLINE int odd(json_t **slot, int n);
NOINLINE int even(json_t **slot, int n) {
  json_t *value = json_incref(*slot);
  const int result = n ? odd(slot, n - 1) : 1;
  json_decref(value);
  return result;
}
NOINLINE int odd(json_t **slot, int n) {
  return n ? even(slot, n - 1) : 0;
}
// { dg-final { scan-dump "summary of even: quiet, slot borrowed" rcopt_scalarise } }

NOINLINE void deep_barrier(json_t **slot, int n);
NOINLINE void recursive_barrier(json_t **slot, int n) {
  json_t *value = json_incref(*slot);
  deep_barrier(slot, n);
  json_decref(value);
}
NOINLINE void deep_barrier(json_t **slot, int n) {
  if (n)
    recursive_barrier(slot, n - 1);
  *slot = NULL;
  unknown();
}
// { dg-final { scan-dump "summary of recursive_barrier: barrier, slot written" rcopt_scalarise } }

void walks(json_t **by_cast, json_t **by_asm, json_t **by_phi, json_t **other, int first) {
  json_decref(json_incref(*by_cast));
  as_integer = (uintptr_t)by_cast;
  __asm__("" : : "r"(by_asm));
  (first ? by_phi + 1 : other)[2] = NULL;
}
// { dg-final { scan-dump "address of by_cast: pointer escape, at .* = .long unsigned int. by_cast" rcopt_scalarise } }
// { dg-final { scan-dump "address of by_asm: pointer escape, at __asm__" rcopt_scalarise } }
// { dg-final { scan-dump "summary of walks: barrier, by_cast captured, by_asm captured, by_phi written" rcopt_scalarise } }
