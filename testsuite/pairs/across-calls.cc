// Borrowing clones, forwarded handles and pairs that are lifted out of loops.
// { dg-do run }
#include "inputs/traced.h"
#include <algorithm>

static Ref stored;

NOINLINE static void set(Ref node) {
  stored = node;
}

NOINLINE void setter(const Ref *nodes, int count) {
  for (int i = 0; i < count; i++)
    // { dg-optimized "calls a clone of set" .+1 }
    set(nodes[i]);
}

NOINLINE static int picky(Ref node) {
  if (node->value == 2)
    look("picky");
  if (node->value == 3)
    throw 3;
  return node->value;
}

NOINLINE int callee_throws(const Ref &node) {
  // { dg-optimized "calls a clone of picky" .+1 }
  return picky(node);
}

NOINLINE static const Node *unlink(Ref node, Ref &owner, bool drop) {
  if (drop)
    owner.reset();
  return node.get();
}

NOINLINE int temporary_keeps_result_alive(Ref &owner, bool drop) {
  // { dg-not-optimized "calls a clone" .+1 }
  const int value = unlink(owner, owner, drop)->value;
  return value;
}

NOINLINE static int read(Ref node) {
  return node->value;
}

NOINLINE int forwarded(const Ref &node) {
  // { dg-optimized "passes a handle in place of its copy" .+1 }
  return read(node);
}

NOINLINE static int swap_then_read(Ref node, Ref &a, Ref &b) {
  a.swap(b);
  return node->value;
}

NOINLINE int callee_changes_original(Ref &a, Ref &b) {
  // { dg-not-optimized "passes a handle" .+1 }
  return swap_then_read(a, a, b);
}

NOINLINE static int is_same_handle(Ref node, const Ref *other) {
  return &node == other;
}

NOINLINE int callee_compares_address(const Ref &node) {
  // { dg-not-optimized "passes a handle" .+1 }
  return is_same_handle(node, &node);
}

NOINLINE static int read_by_reference(const Ref &node) {
  return node->value;
}

NOINLINE int original_changes_first(Ref &a, Ref &b) {
  const Ref before = a;
  a.swap(b);
  // { dg-not-optimized "passes a handle" .+1 }
  return read_by_reference(before);
}

OPAQUE void unknown(Ref node, Ref &owner, int step) {
  look("unknown");
  if (step == 1)
    stored = std::move(node);
  if (step == 3)
    owner = make_list(1);
  if (step == 5)
    throw 5;
}

NOINLINE void lifted(Ref &node, int from, int to) {
  for (int step = from; step < to; step++)
    // { dg-optimized "lifted a retain/release pair" .+1 }
    unknown(node, node, step);
}

OPAQUE void unknown_pair(Ref, Ref, Ref &owner) {
  owner.reset();
}

// When the callee has dropped the owner, the second release is the last.
OPAQUE void same_object_twice(Ref &node, int count) {
  for (int step = 0; step < count; step++)
    unknown_pair(node, node, node);
}

NOINLINE static Ref find(const Ref &node, int value) {
  if (!node || node->value == value)
    return node;
  return find(node->next, value);
}

NOINLINE Ref lent_result(const Ref &head, int value) {
  // { dg-optimized "calls a clone of find.. that lends its result" .+1 }
  const Ref found = find(head, value);
  return found && value == 2 ? found : nullptr;
}

NOINLINE static Ref take_or_copy(Ref &owner, bool take) {
  if (take)
    return std::move(owner);
  return owner;
}

NOINLINE int result_may_be_last_reference(Ref &owner, bool take) {
  // { dg-not-optimized "lends" .+1 }
  return take_or_copy(owner, take)->value;
}

int main() {
  for (Ref head = make_list(3); head;) {
    std::printf("%ld %ld\n", lent_result(head, 2).use_count(), lent_result(head, 4).use_count());
    std::printf("%d\n", result_may_be_last_reference(head, false));
    std::printf("%d\n", result_may_be_last_reference(head, true));
  }
  const Ref list = make_list(3);
  const Ref nodes[] = {list, list, list->next, nullptr, list};
  stored = std::make_shared<Node>(9);
  setter(nodes, 5);
  look("set");
  for (const Node *at = list.get(); at->next; at = at->next.get())
    try {
      watched = at->next;
      std::printf("%d\n", callee_throws(at->next));
    } catch (int) {
      look("caught");
    }
  Ref a = make_list(1), b = list->next;
  std::printf("%d\n", forwarded(a));
  std::printf("%d\n", callee_changes_original(a, b));
  std::printf("%d\n", callee_compares_address(a));
  std::printf("%d\n", original_changes_first(a, b));
  std::printf("%d\n", temporary_keeps_result_alive(a, false));
  std::printf("%d\n", temporary_keeps_result_alive(a, true));
  a = make_list(1);
  for (int to = 0; to < 8; to++)
    try {
      lifted(a, 0, to);
      look("after loop");
    } catch (int) {
      look("left loop");
    }
  same_object_twice(a, 1);
  look("end");
  stored.reset();
}
