// Barriers on only some paths, and releases that wait. Each barrier must see the exact count.
// { dg-do run }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include "inputs/traced.h"

NOINLINE int rare_call(const Ref &node, int rounds) {
  int sum = 0;
  for (int i = 0; i < rounds; i++) {
    // { dg-optimized "removed a retain/release pair" .+1 }
    const Ref held = node;
    if (i % 3 == 2)
      look("rare");
    sum += held->value;
  }
  return sum;
}

NOINLINE int rare_call_under_cursor(const Ref &head, int noisy) {
  int sum = 0;
  // { dg-optimized "removed a retain/release pair" .+1 }
  for (Ref at = head; at; at = at->next) {
    if (at->value == noisy)
      look("cursor");
    sum += at->value;
  }
  return sum;
}

NOINLINE int owned_on_one_path(const Ref &node, bool fresh) {
  int sum = 0;
  for (int i = 0; i < 2; i++) {
    // { dg-optimized "removed a retain/release pair" .+1 }
    const Ref held = fresh ? make_list(1) : node;
    sum += held->value;
  }
  return sum;
}

NOINLINE int call_on_every_path(const Ref &node) {
  // { dg-missed "kept a retain/release pair .std::shared_ptr.: at line \[0-9\]+, look" .+1 }
  const Ref held = node;
  look("always");
  return held->value;
}

struct Callback {
  virtual const char *what() = 0;
};

NOINLINE int unknown_overrider(const Ref &node, Callback &callback) {
  // { dg-missed "an indirect call may release or inspect it" .+1 }
  const Ref held = node;
  return *callback.what() + held->value;
}

// The release of the caller's reference may wait only while it is not the last.
OPAQUE int by_value_cursor(Ref at, int *progress) {
  for (; at; at = at->next)
    *progress += at->value;
  return *progress;
}

// The old value's destructor must see the extra copy.
OPAQUE void replace(Ref &slot, const Ref &with) {
  for (int i = 0; i < 1; i++) {
    const Ref held = with;
    slot = held;
  }
}

// Two waiting releases of one object would both seem not to be the last.
OPAQUE int drop_both(Ref &a, Ref &b, const Ref &other, int rounds) {
  int sum = 0;
  for (int i = 0; i < rounds; i++) {
    const Ref held = other;
    a.reset();
    b.reset();
    sum += held->value;
  }
  return sum;
}

int main() {
  Ref list = make_list(3);
  std::printf("%d\n", rare_call(list, 7));
  for (int noisy = 0; noisy < 4; noisy++)
    std::printf("%d\n", rare_call_under_cursor(list, noisy));
  std::printf("%d\n", call_on_every_path(list));
  int progress = 0;
  std::printf("%d\n", by_value_cursor(list, &progress));
  look("shared list");
  std::printf("%d\n", by_value_cursor(make_list(3), &progress));

  Ref slot = make_list(1), keeper = make_list(1);
  watched = list;
  replace(slot, list);
  slot = keeper;
  replace(slot, list);
  look("replaced");
  Ref a = make_list(1), b = a;
  watched = list;
  std::printf("%d\n", drop_both(a, b, list, 2));
  std::printf("%d\n", owned_on_one_path(list, false));
  std::printf("%d\n", owned_on_one_path(list, true));
}
