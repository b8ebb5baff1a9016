// The program's own intrusive_ptr_add_ref shows which field counts, if it only increments one.
// { dg-do run }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
// { dg-final { scan-remarks "a flag restores it" } }
#include <atomic>
#include <boost/intrusive_ptr.hpp>
#include <cstdio>

template <class Self, class Count> struct Link {
  ~Link() { std::printf("%d died\n", value); }
  int value = 0;
  Count refs{0};
  boost::intrusive_ptr<Self> next;
};

struct Plain : Link<Plain, unsigned> {
  friend void intrusive_ptr_add_ref(Plain *node) { ++node->refs; }
  friend void intrusive_ptr_release(Plain *node) {
    if (--node->refs == 0)
      delete node;
  }
};

namespace inner {
struct Ordered : Link<Ordered, std::atomic<int>> {
  void ref() { refs.fetch_add(1, std::memory_order_relaxed); }
};
inline void intrusive_ptr_add_ref(Ordered *node) {
  node->ref();
}
inline void intrusive_ptr_release(Ordered *node) {
  if (node->refs.fetch_sub(1, std::memory_order_release) == 1) {
    std::atomic_thread_fence(std::memory_order_acquire);
    delete node;
  }
}
} // namespace inner

static int releases;
// The rest of a release function stays.
struct Operators : Link<Operators, std::atomic<long>> {
  friend void intrusive_ptr_add_ref(Operators *node) { node->refs++; }
  friend void intrusive_ptr_release(Operators *node) {
    releases++;
    if (--node->refs == 0)
      delete node;
  }
};

// A handle's object may have no visits, so they are no count.
struct Visited : Link<Visited, int> {
  int visits = 0;
  friend void intrusive_ptr_add_ref(Visited *node) { ++node->refs, ++node->visits; }
  friend void intrusive_ptr_release(Visited *node) {
    if (--node->visits == 0)
      std::puts("unvisited");
    if (--node->refs == 0)
      delete node;
  }
};

#define WALK(name, Node)                                                                           \
  __attribute__((noipa)) int name(const boost::intrusive_ptr<Node> &head) {                        \
    int sum = 0;                                                                                   \
    for (auto at = head; at; at = at->next)                                                        \
      sum += at->value;                                                                            \
    return sum;                                                                                    \
  }

WALK(plain, Plain)            // { dg-optimized "removed a retain/release pair" }
WALK(ordered, inner::Ordered) // { dg-optimized "removed a retain/release pair" }
WALK(operators, Operators)    // { dg-optimized "removed a retain/release pair" }
WALK(visited, Visited)        // { dg-not-optimized "" }

__attribute__((noipa)) int first_reference(Plain *fresh) {
  const boost::intrusive_ptr<Plain> held = fresh;
  return held->value;
}

template <class Node> boost::intrusive_ptr<Node> chain(int length) {
  boost::intrusive_ptr<Node> head = new Node;
  head->value = length;
  if (length > 1)
    head->next = chain<Node>(length - 1);
  return head;
}

int main() {
  std::printf("%d\n", plain(chain<Plain>(3)));
  std::printf("%d\n", ordered(chain<inner::Ordered>(3)));
  std::printf("%d\n", operators(chain<Operators>(3)));
  std::printf("%d %d\n", first_reference(new Plain), releases);
  const auto list = chain<Visited>(2);
  list->next->visits = 0;
  std::printf("%d\n", visited(list));
}
