// For the C++ families. Each first declares `payload` and `count` for its handles.
#pragma once
#include "driver.h"

#include <optional>
#include <utility>

struct failure {};

template <class Ref> struct holder { Ref first, second; };

// The other file instantiates this for each type of handle.
template <class Ref> struct world {
  static Ref slot[4];
  static void (*callback)(const Ref &);

  static Ref produce();
  static void inspect(const Ref &value);
  static void consume(Ref value);
  static void replace(Ref &place);
  static void meddle();
  // Calls PROGRAM with three places, which may be the same.
  static void drive(void (*program)(const Ref &, Ref &, Ref &));
};

void may_throw();

template <class Ref> void inspect(const Ref &value) {
  world<Ref>::inspect(value);
}
