// The everyday shapes of redundant copies of a shared_ptr. No operation is left in any of them.
// { dg-do run }
// { dg-options "-fdump-tree-optimized" }
#include "inputs/traced.h"
#include <stdexcept>

struct Holder {
  Ref first, second;
  Ref get() const { return first; }
};

extern "C" NOINLINE int through_getter(const Holder &holder) {
  return holder.get()->value;
}

extern "C" NOINLINE int in_struct(const Holder &holder) {
  const Holder copy = holder;
  return copy.first->value + copy.second->value;
}

extern "C" NOINLINE int in_lambda(const Ref &node) {
  const auto scaled = [node](int factor) { return node->value * factor; };
  return scaled(2) + scaled(3);
}

extern "C" NOINLINE int cursor(const Ref &head, int limit) {
  int sum = 0;
  for (Ref at = head; at && at->value < limit; at = at->next)
    sum += at->value;
  return sum;
}

extern "C" NOINLINE int two_cursors(const Ref &head) {
  Ref best;
  for (Ref at = head; at; at = at->next)
    if (at->value % 2)
      best = at;
  return best ? best->value : -1;
}

extern "C" NOINLINE int conditional_temporary(const Holder &holder, int floor) {
  return floor > 0 && holder.get()->value > floor;
}

NOINLINE static int length(Ref node) {
  return node ? 1 + length(node->next) : 0;
}
extern "C" NOINLINE int recursion(const Ref &head) {
  return length(head);
}

NOINLINE static int checked(int value) {
  if (value > 2)
    throw std::out_of_range("too large");
  return value;
}

extern "C" NOINLINE int across_throw(const Ref &node) {
  const Ref held = node;
  return checked(held->value);
}

namespace {
struct Visitor {
  virtual int visit(Ref node) const = 0;
};
struct Value final : Visitor {
  int visit(Ref node) const override { return node->value; }
};
struct Next final : Visitor {
  int visit(Ref node) const override { return node->next->value; }
};
} // namespace

extern "C" NOINLINE int known_overriders(const Ref &node, bool next) {
  static const Value first;
  static const Next second;
  const Visitor *volatile chosen = next ? static_cast<const Visitor *>(&second) : &first;
  const Visitor *visitor = chosen;
  return visitor->visit(node);
}

int main() {
  const Ref list = make_list(4);
  const Holder holder = {list, list->next};
  std::printf("%d %d %d\n", through_getter(holder), in_struct(holder), in_lambda(list));
  std::printf("%d %d %d\n", cursor(list, 3), cursor(list, 9), cursor(nullptr, 9));
  std::printf("%d %d %d\n", two_cursors(list), two_cursors(nullptr), recursion(list));
  std::printf("%d %d\n", conditional_temporary(holder, 0), conditional_temporary(holder, 1));
  std::printf("%d %d\n", known_overriders(list, false), known_overriders(list, true));
  try {
    std::printf("%d\n", across_throw(list));
    across_throw(list->next->next);
  } catch (const std::out_of_range &) {
    std::printf("thrown %ld\n", list->next->next.use_count());
  }
  look("end");
}
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized through_getter } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized in_struct } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized in_lambda } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized cursor } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized two_cursors } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized conditional_temporary } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized recursion } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized across_throw } }
// { dg-final { scan-dump-not "atomic|_M_release|_M_add_ref" optimized known_overriders } }
