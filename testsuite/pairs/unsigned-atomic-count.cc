// An unsigned count with its top bit set is not negative.
// { dg-do run }
#include <atomic>
#include <boost/intrusive_ptr.hpp>
#include <cstdio>

struct Node {
  std::atomic<unsigned> refs{0x80000000u}; // immortal
  int value = 1;
};
inline void intrusive_ptr_add_ref(Node *p) {
  p->refs.fetch_add(1, std::memory_order_relaxed);
}
inline void intrusive_ptr_release(Node *p) {
  if (p->refs.fetch_sub(1, std::memory_order_acq_rel) > 1)
    return;
  puts("destroyed");
}

__attribute__((noipa)) void unknown() {}
__attribute__((noipa)) int sum(const boost::intrusive_ptr<Node> &p, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    auto q = p;
    s += q->value;
    if (__builtin_expect(i == 3, 0))
      unknown();
  }
  return s;
}

int main() {
  Node node;
  sum(&node, 10);
  puts("done");
}
