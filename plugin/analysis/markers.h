// SPDX-License-Identifier: GPL-3.0-or-later
// Markers: calls that stand for the primitives while the plugin works on a function.
//
// GCC takes a retain marker to touch no memory, so that it can forward loads across it. That is
// true of everything but the count, so each other access to a count has a fence in front: a call
// that GCC knows nothing about. No marker or fence outlives the scalariser's pass.
#pragma once

#include "analysis/primitives.h"
#include "support/emit.h"

namespace rcopt {

struct marker {
  const primitive *what;
  // The counted pointer, or an integer that holds the bytes of a counted struct.
  tree value;
  // The primitive is applied this many bytes from VALUE.
  HOST_WIDE_INT offset = 0;
  // The marker does nothing if VALUE is null.
  bool nullable = false;
  // None of the family's special cases can arise: this retain just adds one to a positive count.
  bool plain = false;
  // For a counted struct, the struct itself, if it is at hand.
  tree aggregate = NULL_TREE;
};

// A marker call returns a boolean, which is true unless a retain failed or a decrement reached
// zero.
std::optional<marker> as_marker(const gimple *stmt);
gcall *build_marker(const marker &operation);
// Makes the marker call STMT stand for OPERATION, which must have the same aggregate.
void update_marker(gcall *stmt, const marker &operation);

// Whether the retain marker STMT may meet one of its family's special cases.
bool needs_guard(const gimple *stmt);

bool is_fence(const gimple *stmt);
gcall *build_fence();

// The address that the primitive of OPERATION is applied to.
tree emit_operand(emitter &code, const marker &operation);

// Removes the marker call STMT, as an operation that succeeded and left the object alive.
void remove_marker(gcall *stmt);

// Takes the markers' declarations out of the symbol table, once nothing calls them.
void forget_markers();

} // namespace rcopt
