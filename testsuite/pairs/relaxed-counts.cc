// With relaxed-counts, a copy may go across unknown calls while the function holds another
// reference.
// { dg-do run }
// { dg-options "-fplugin-arg-rcopt-relaxed-counts" }
#include "inputs/traced.h"

OPAQUE void note(int value) {
  std::printf("%d %s\n", value, watched.expired() ? "dead" : "alive");
}
NOINLINE static void visit(Ref node) {
  note(node->value);
}

OPAQUE void covered_by_parameter(Ref node) {
  for (int i = 0; i < 2; i++)
    // { dg-optimized "that another reference covers" .+1 }
    visit(node);
}

OPAQUE void covered_by_local() {
  const Ref node = make_list(1);
  // { dg-optimized "that another reference covers" .+1 }
  const Ref copy = node;
  note(copy->value);
}

NOINLINE static void test_sharing(Ref node) {
  note(node.use_count() == 1);
}

OPAQUE void callee_tests_sharing(Ref node) {
  // { dg-not-optimized "covers" .+1 }
  test_sharing(node);
}

static Ref global;
OPAQUE void reset_global() {
  global.reset();
}

OPAQUE void owner_within_reach(const Ref &node) {
  // { dg-not-optimized "covers" .+1 }
  const Ref copy = node;
  reset_global();
  note(copy->value);
}

OPAQUE void owner_dropped_first(Ref node) {
  // { dg-not-optimized "covers" .+1 }
  const Ref copy = node;
  node.reset();
  note(copy->value);
}

OPAQUE void copy_within_reach(Ref node) {
  // { dg-not-optimized "covers" .+1 }
  new (&global) Ref(node);
  reset_global();
  note(node->value);
}

int main() {
  covered_by_parameter(make_list(1));
  covered_by_local();
  callee_tests_sharing(make_list(1));
  global = make_list(1);
  owner_within_reach(global);
  owner_dropped_first(make_list(1));
  copy_within_reach(make_list(1));
}
