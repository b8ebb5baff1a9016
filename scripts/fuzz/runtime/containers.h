// For the families of containers. Each first defines `grid`, `element`, `at`, `number_in` and
// `length`.
#pragma once

template <class Ref> inline grid<Ref> rows;
// Null in some rounds.
template <class Ref> inline Ref *optional_slot;

// These handles hold no pointer to themselves, so their bytes can be moved.
template <class Ref> void swap_bytes(Ref &first, Ref &second) {
  char spare[sizeof(Ref)];
  memcpy(spare, &first, sizeof spare);
  memmove(&first, &second, sizeof spare);
  memcpy(&second, spare, sizeof spare);
}

template <class Ref> grid<Ref> make_grid(const Ref &row) {
  return grid<Ref>(4, row);
}

template <class Ref> unsigned long payload(const Ref &container) {
  return number_in(container, 2);
}

#include "values.h"

template <class Ref> Ref make(unsigned long) {
  return world<Ref>::produce();
}
