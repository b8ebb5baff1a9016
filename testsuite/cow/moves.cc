// The last copy of a container becomes a move, unless the program could tell.
// { dg-do run }
// { dg-pkg "Qt6Core" }
// { dg-options "-Wall -Wextra" }
#include <QList>
#include <algorithm>
#include <cstdio>

#define OPAQUE __attribute__((noipa))

using Ints = QList<int>;

static Ints bumped(Ints v, int i) {
  v[i % 4] += v.at(0);
  return v;
}

static Ints sorted(Ints v) {
  std::sort(v.begin(), v.end());
  return v;
}

static Ints checked(Ints v) {
  v[0] = -1;
  if (v.at(1) < 0)
    throw 1;
  return v;
}

OPAQUE int value_style(const Ints &start) {
  Ints v = start;
  for (int i = 0; i < 1000; ++i)
    v = bumped(v, i % 3 + 1); // { dg-optimized "turned the last copy of 'v' into a move" }
  v = sorted(v);              // { dg-optimized "into a move" }
  return v.at(3) + start.at(3);
}

OPAQUE int by_assignment() {
  Ints now = {1, 2}, next;
  for (int i = 0; i < 1000; ++i) {
    next = now; // { dg-optimized "turned the last copy of 'now' into a move" }
    next[i & 1] += 1;
    now = next;
  }
  return now.at(0);
}

OPAQUE int source_is_read_later() {
  Ints v = {1, 2};
  Ints copy = v; // { dg-not-optimized "move" }
  copy[0] = 9;
  return v.at(0);
}

OPAQUE int source_is_read_in_handler() {
  Ints v = {1, -2};
  try {
    v = checked(v); // { dg-not-optimized "move" }
  } catch (int) {
    return v.at(0);
  }
  return 0;
}

OPAQUE int pointer_into_source() {
  Ints v = {1, 2};
  const int *first = v.constData();
  Ints copy = v; // { dg-not-optimized "move" }
  copy[0] = 9;
  return *first;
}

OPAQUE int iterator_into_source() {
  Ints v = {1, 2};
  const auto first = v.cbegin();
  Ints copy = v; // { dg-not-optimized "move" }
  copy[0] = 9;
  return *first;
}

const int *remembered;

static void remember(const Ints &v) {
  remembered = v.constData();
}

OPAQUE int pointer_kept_by_callee() {
  Ints v = {1, 2};
  remember(v);
  Ints copy = v; // { dg-missed "remember.. may keep a pointer" }
  copy[0] = 9;
  return *remembered;
}

OPAQUE int pointer_kept_as_element() {
  Ints v = {1, 2};
  QList<const int *> pointers;
  pointers.append(&v.at(0));
  Ints copy = v; // { dg-not-optimized "move" }
  copy[0] = 9;
  return *pointers.at(0);
}

OPAQUE int pointer_kept_by_lambda() {
  Ints v = {1, 2};
  std::for_each(v.cbegin(), v.cend(), [](const int &x) { remembered = &x; });
  Ints copy = v; // { dg-not-optimized "move" }
  copy[1] = 9;
  return *remembered;
}

OPAQUE int pointer_comes_with_buffer() {
  Ints donor = {1, 2};
  const int *first = donor.constData();
  Ints v = std::move(donor);
  Ints copy = v; // { dg-missed "may bring pointers into it along" }
  copy[0] = 9;
  return *first;
}

OPAQUE int pointer_into_copy() {
  Ints v = {1, 2};
  Ints copy = v; // { dg-missed "a pointer from QList::at.. may outlive a write" }
  const int &old = copy.at(0);
  copy[0] = 9;
  return old;
}

static bool owns(const Ints &v) {
  return v.isDetached();
}

OPAQUE int sharing_is_observed() {
  Ints v = {1, 2};
  Ints copy = v; // { dg-missed "isDetached.. can tell" }
  const bool before = owns(copy);
  copy[0] = 9;
  return before;
}

OPAQUE int unknown_code_may_observe(bool (*test)(const Ints &)) {
  Ints v = {1, 2};
  Ints copy = v; // { dg-missed "an indirect call might tell" }
  const bool before = test(copy);
  copy[0] = 9;
  return before;
}

int copies;

struct Sample {
  int value = 0;
  Sample() = default;
  Sample(const Sample &other) : value(other.value) { ++copies; }
  Sample &operator=(const Sample &) = default;
};

OPAQUE int element_copies_have_effects() {
  QList<Sample> v(2);
  QList<Sample> copy = v; // { dg-missed "copying its elements may have effects" }
  copy[0].value = 9;
  return copies;
}

struct Cell {
  int value = 0;
  Cell() = default;
  Cell(const Cell &) = default;
  void operator=(const Cell &) { ++copies; }
};

OPAQUE int element_assignments_have_effects() {
  QList<Cell> v(4);
  QList<Cell> copy = v; // { dg-missed "more or less often" }
  copy.fill(Cell());
  return copies;
}

int main() {
  std::printf("%d %d %d\n", pointer_kept_as_element(), pointer_kept_by_lambda(),
              pointer_comes_with_buffer());
  std::printf("%d\n", element_assignments_have_effects());
  const Ints start = {1, 4, 3, 2};
  std::printf("%d %d\n", value_style(start), by_assignment());
  std::printf("%d %d %d %d\n", source_is_read_later(), source_is_read_in_handler(),
              pointer_into_source(), iterator_into_source());
  std::printf("%d %d %d %d %d\n", pointer_kept_by_callee(), pointer_into_copy(),
              sharing_is_observed(), unknown_code_may_observe(owns), element_copies_have_effects());
}
