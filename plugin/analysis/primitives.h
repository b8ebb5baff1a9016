// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the operations on reference counts in code that has not been optimised yet.
#pragma once

#include "model/counted.h"

namespace rcopt {

// One way to change a count. Equal primitives are one object, which lives for ever.
struct primitive {
  const model::counted_family *family;
  model::count_operation operation;
  // The function to call, which may be an atomic builtin. Null for a plain increment or decrement.
  tree callee;
  // Operations cancel only if they agree in this: the type that the callee takes, or the field.
  tree subject;
  // For an atomic builtin, its memory order.
  tree memory_order;
  // For a decrement that stands inline: the object lives on if "OLD_COUNT alive_test 1".
  tree_code alive_test;

  bool is_retain() const { return operation == model::count_operation::retain; }
  bool stands_inline() const { return TREE_CODE(subject) == FIELD_DECL; }
  // For one that stands inline: the type of the count, or the integer inside an atomic class.
  tree count_type() const;
  // Whether this and OTHER work on the same count in the same way, so that they can cancel.
  bool counts_like(const primitive &other) const {
    return family == other.family && subject == other.subject &&
           !memory_order == !other.memory_order;
  }
  // Whether the handle is a small struct that is passed by value, and not a pointer.
  bool takes_struct() const { return callee && !stands_inline() && !POINTER_TYPE_P(subject); }
};

unsigned primitive_id(const primitive *what);
const primitive *primitive_with_id(unsigned id);

// A primitive where it stands in the program.
struct primitive_use {
  const primitive *what;
  // The call, or the store of a plain increment or decrement.
  gimple *stmt;
  // The counted pointer or struct; for a primitive that stands inline, the address of the count.
  tree operand;
  // For a plain increment or decrement, its loads before and after.
  gimple *load = nullptr;
  gimple *reload = nullptr;
  // For a decrement that stands inline, the one comparison that uses the count...
  gimple *test = nullptr;
  // ...and whether that is true when the object lives on.
  bool test_means_alive = false;
};

std::optional<primitive_use> recognise_primitive(gimple *stmt);

} // namespace rcopt
