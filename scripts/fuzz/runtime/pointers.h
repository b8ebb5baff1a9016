// For the families of smart pointers.
#pragma once
#include "driver.h"

#include <utility>

// Notes its death, and sometimes meddles then.
struct watched {
  explicit watched(unsigned long value);
  ~watched();
  unsigned long id, value;
};

template <class Ref> const Ref nothing;

template <class Ref> auto next_of(const Ref &object) -> decltype((std::as_const(object->next))) {
  return object ? object->next : nothing<Ref>;
}

template <class Ref> auto link(const Ref &from, Ref &to) -> decltype(from->next.swap(to)) {
  from->next.swap(to);
}

template <class Ref> unsigned long payload(const Ref &object) {
  return object ? object->value : 0;
}
