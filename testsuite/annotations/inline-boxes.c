// A box whose functions are all static, and whose count is in sight.
// { dg-do run }
// { dg-options "-fdump-tree-optimized" }
#include <rcopt.h>
#include <stdio.h>
#include <stdlib.h>

struct integer {
  long value;
  RCOPT_NONZERO_COUNT int refs;
};

RCOPT_BOX static struct integer *wrap(long value) {
  struct integer *box = malloc(sizeof *box);
  if (!box)
    abort();
  *box = (struct integer){value, 1};
  return box;
}
RCOPT_UNBOX static long unwrap(struct integer *box) {
  return box->value;
}
RCOPT_RETAIN static void hold(struct integer *box) {
  ++box->refs;
}
RCOPT_RELEASE static void drop(struct integer *box) {
  if (--box->refs == 0)
    free(box);
}

__attribute__((noinline)) static long steps(long start) {
  struct integer *n = wrap(start);
  long count = 0;
  for (; unwrap(n) != 1; ++count) {
    struct integer *next = wrap(unwrap(n) % 2 ? 3 * unwrap(n) + 1 : unwrap(n) / 2);
    drop(n);
    n = next;
  }
  drop(n);
  return count;
}
// { dg-final { scan-dump-not "malloc|wrap" optimized steps } }

__attribute__((noipa)) static void show(struct integer *box) {
  printf("%ld with %d\n", box->value, box->refs);
}

__attribute__((noinline)) static void sometimes_shown(long value) {
  struct integer *box = wrap(value);
  hold(box);
  if (value > 100)
    show(box);
  drop(box);
  drop(box);
}

int main(void) {
  for (long start = 25; start < 29; ++start)
    sometimes_shown(steps(start));
}
