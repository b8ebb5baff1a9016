// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the primitives of the current function into markers.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// Marks the primitives on pointers and fences all other accesses to counts. The function must not
// have been optimised yet.
void mark_pointer_primitives();

// Marks the primitives on structs. Their operands stay in memory, so they can wait until the pair
// pass needs them. Returns whether there were any.
bool mark_struct_primitives();

// Makes each marker name the earliest value that its pointer derives from, and take in the
// null test in front of it.
void normalise_markers();

} // namespace rcopt
