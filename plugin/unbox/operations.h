// SPDX-License-Identifier: GPL-3.0-or-later
// The scalar code that stands in for a modelled call:
//
//   r = add (a, b);     if (b is a float)                  // only for a box that exists
//                         if (guard (a.payload, b.payload))
//                           { r.payload = a.payload + b.payload; goto done; }
//                       ...the next operation that fits...
//                       r = add (a, b);
#pragma once

#include "analysis/lower-expression.h"
#include "model/box.h"
#include "support/emit.h"

namespace rcopt::unbox {

// The operations of the models whose parameters and result agree with those of CALL.
std::vector<const model::box_operation *> operations_at(const gcall *call);

template <class Predicate> bool any_operation(const gimple *stmt, Predicate matches) {
  if (!is_gimple_call(stmt))
    return false;
  const auto operations = operations_at(as_a<const gcall *>(stmt));
  return std::any_of(operations.begin(), operations.end(), matches);
}

// The family of those operations, or null.
const model::box_family *family_at(const gcall *call);

// Whether CALL is an operation on boxes that are pointers.
bool is_operation(const gcall *call);

// One operation, applied to the arguments of one call.
struct application {
  const model::box_operation *operation;
  // A value for each parameter. For a box it is the payload, unless the box is `inspected`.
  std::vector<tree> arguments = {};
  // Which boxes exist, so that their kind must be tested and their payload read.
  std::vector<bool> inspected = {};
  // The variables that are not parameters.
  bindings extras = {};
};

enum class verdict { never, maybe, always };

// Whether the guard of CHOICE holds, as far as that is known while compiling.
verdict judge(const application &choice);

// The scalar result of CHOICE as a constant of TYPE, or null.
tree constant_result(const application &choice, tree type);

// The place where an operation's guard has held, and the values of its variables there.
struct guarded_code {
  emitter code;
  bindings variables;

  tree lower(const model::expression &source);
  // The payload of the box that the operation makes.
  tree lower_payload(const model::box_operation &operation);
  void emit_stores(const model::box_operation &operation);
  // Sets TARGET, which may be null, to the operation's scalar result, if it has one.
  void emit_result(const model::box_operation &operation, tree target);
};

// Emits the tests of CHOICE. CODE goes on where one of them has failed.
guarded_code emit_guard(emitter &code, const application &choice);

// Emits the tests that the existing BOX is of KIND. The variable `value` is then its payload.
guarded_code emit_inspection(emitter &code, const model::box_kind &kind, tree box);

tree emit_conversion(emitter &code, tree type, tree value);

// The library's own arithmetic was not compiled with the liberties of -ffast-math, so in a function
// that takes them it must stay out of sight.
bool keeps_real_semantics();
inline constexpr const char *fast_math_reason =
    "under -ffast-math its value could change once it is in plain sight";

// VALUE as it would be after a trip through memory: rounded, and fused with no later operation.
tree emit_rounding(emitter &code, tree value);

} // namespace rcopt::unbox
