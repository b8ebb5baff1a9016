// A callee is run while compiling only if its unknown branches make no difference.
// { dg-do run }
// { dg-pkg "glib-2.0" }
#include <glib.h>
#include <stdio.h>

#define SEPARATE __attribute__((noinline))

SEPARATE static void choose(int x, int low, int high, int *out) {
  if (x < 0)
    *out = low;
  else
    *out = high;
}

SEPARATE static void fill(int *box, int x, int low) {
  int chosen, *place = &chosen;
  choose(x, low, 1, place);
  *box = chosen;
}

SEPARATE int arms_differ(int x) {
  int *box = g_new0(int, 1); // { dg-missed "passed to fill" }
  fill(box, x, -1);
  const int result = *box;
  g_free(box);
  return result;
}

SEPARATE int arms_agree(int x) {
  int *box = g_new0(int, 1); // { dg-optimized "unboxed a heap object" }
  fill(box, x, 1);
  const int result = *box;
  g_free(box);
  return result;
}

int main(int argc, char **argv) {
  (void)argv;
  printf("%d %d %d\n", arms_differ(-argc), arms_differ(argc), arms_agree(-argc));
  return 0;
}
