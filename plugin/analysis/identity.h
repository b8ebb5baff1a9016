// SPDX-License-Identifier: GPL-3.0-or-later
// When two values are the same counted pointer, and when one is null.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// The assignment that defines VALUE, if VALUE is an SSA name and there is one.
gassign *defining_assignment(tree value);

// Whether STMT copies one register to another, perhaps changing its type but none of its bits.
bool is_same_width_copy(const gimple *stmt);

struct displaced_pointer {
  tree base;
  HOST_WIDE_INT offset;
};

// POINTER as a constant distance from an earlier value, looking through copies, casts, and the
// addresses of bases and members. BASE is an SSA name or a constant.
displaced_pointer strip_displacement(tree pointer);

// What VALUE, a name at the end of PATH, is called at its start: the argument, if it is a PHI
// there.
tree value_before(tree value, edge path);

// The value that the condition at the start of PATH shows VALUE to equal there, or null.
tree value_equal_on(tree value, edge path);

// Whether VALUE is null or false on PATH, as a constant or by the condition that leads there.
bool is_null_on(tree value, edge path);

} // namespace rcopt
