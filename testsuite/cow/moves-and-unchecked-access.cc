// A member that gives write access without detaching points into the old buffer.
// { dg-do run }
// { dg-pkg "octave" }
#include <octave/oct.h>
#include <cstdio>

__attribute__((noinline)) double f(int n) {
  Array<double> v(dim_vector(n, 1), 1.0);
  Array<double> c = v;
  double &old = c.xelem(0);
  c(0) = 5;
  return old + c.xelem(0);
}

int main() {
  printf("%g\n", f(3));
}
