// SPDX-License-Identifier: GPL-3.0-or-later
// The shapes of code that reads an integer in memory, adds one to it, or takes one off.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// The type of FIELD if it is an integer, or the integer that an atomic class is no more than; or
// null.
tree integer_type_of(tree field);

// What an atomic builtin does to the integer that its first argument points to.
struct atomic_access {
  enum { load, store, update } what;
  tree_code code = ERROR_MARK;
  bool returns_new_value = false;
};

// CALLEE may be null.
std::optional<atomic_access> as_atomic_access(tree callee);
bool is_atomic_load(const gimple *stmt);

// Its first argument is the address.
struct atomic_update {
  int step;
  bool returns_new_value;
  tree memory_order;
};

std::optional<atomic_update> as_atomic_update(const gcall *call);

//   old = *p;  new = old + step;  *p = new;
struct plain_update {
  // Zero if the store is no such update.
  int step = 0;
  gassign *load = nullptr;
  gassign *sum = nullptr;
  // C++ reads the value of `--*p` back from memory.
  gassign *reload = nullptr;
};

plain_update as_plain_update(gassign *store);

} // namespace rcopt
