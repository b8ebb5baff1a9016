// The call of a function's unchanged copy draws none of the warnings that its callers would.
// { dg-final { scan-assembler "original" } }
#include <memory>

using P = std::shared_ptr<int>;
int peek(const P &p) {
  return *p;
}
__attribute__((warning("use new_sum"))) int old_sum(const P &p, int n) {
  int s = 0;
  while (n--) {
    P q = p;
    s += peek(q);
  }
  return s;
}
