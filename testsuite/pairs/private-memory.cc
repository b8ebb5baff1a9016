// A handle whose address is taken is followed in a register only while every write to it is seen.
// { dg-do run }
#include "inputs/traced.h"
#include <string>

NOINLINE static int peek(const Ref &node) {
  return node->value;
}
NOINLINE static void exchange(Ref &a, Ref &b) {
  a.swap(b);
}
NOINLINE static Ref &identity(Ref &node) {
  return node;
}

NOINLINE int only_read(const Ref &head) {
  int sum = 0;
  // { dg-optimized "removed a retain/release pair" .+1 }
  for (Ref at = head; at; at = at->next)
    sum += peek(at);
  return sum;
}

NOINLINE void written_by_callee(const Ref &node, Ref &other) {
  Ref held = node;
  exchange(held, other);
}

NOINLINE void written_through_result(const Ref &node, Ref &other) {
  Ref held = node;
  identity(held).swap(other);
}

NOINLINE void written_through_phi(const Ref &node, Ref &other, Ref &third, bool mine) {
  Ref held = node;
  peek(held);
  (mine ? held : third).swap(other);
}

static Ref *remembered;
NOINLINE static void remember(Ref &node) {
  remembered = &node;
}

NOINLINE void captured_by_callee(const Ref &node, Ref &other) {
  Ref held = node;
  remember(held);
  remembered->swap(other);
}

struct Registered {
  Ref node;
  explicit Registered(Ref n) : node(std::move(n)) { remembered = &node; }
  Registered(const Registered &) = delete;
};

// Its parameter is passed by value, yet its constructor has let the address out.
OPAQUE int self_registering(Registered parameter, Ref &other) {
  const Ref held = parameter.node;
  peek(parameter.node);
  remembered->swap(other);
  const Ref again = parameter.node;
  return held->value * 10 + again->value;
}

OPAQUE static void swap_remembered(Ref &other) {
  remembered->swap(other);
}

OPAQUE int replaced_by_unknown_code(Registered parameter, const Ref &extra, Ref &other) {
  const int first = Ref(extra)->value + Ref(parameter.node)->value;
  swap_remembered(other);
  const Ref again = parameter.node;
  look("copied");
  return first * 10 + again.use_count();
}

struct Named {
  std::string name;
  Ref node;
};
NOINLINE static int peek_named(const Named &named) {
  return named.node->value;
}

NOINLINE int beside_a_string(const Ref &node) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  const Named named = {{}, node};
  return peek_named(named);
}

static void report(const Ref &a, Ref &b) {
  std::printf("%d:%ld %d:%ld\n", a->value, a.use_count(), b->value, b.use_count());
  b = std::make_shared<Node>(7);
}

int main() {
  const Ref list = make_list(3);
  Ref other = std::make_shared<Node>(7), third = std::make_shared<Node>(8);
  std::printf("%d %d\n", only_read(list), beside_a_string(list));
  written_by_callee(list, other);
  report(list, other);
  written_through_result(list, other);
  report(list, other);
  for (const bool mine : {false, true}) {
    written_through_phi(list, other, third, mine);
    report(list, other);
  }
  captured_by_callee(list, other);
  report(list, other);
  std::printf("%d\n", self_registering(Registered(list), other));
  report(list, other);
  std::printf("%d\n", replaced_by_unknown_code(Registered(list), third, other));
  report(list, other);
}
