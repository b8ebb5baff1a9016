// SPDX-License-Identifier: GPL-3.0-or-later
// Numbers and conditions along a path: enough to see which branches go together.
#pragma once

#include "check/path.h"

namespace rcopt::check {

// The value of the right-hand side of ASSIGN, which is no comparison and no plain operand.
value compute(path &p, const gassign *assign);

// Each records an assumption in P, and returns false if P contradicts it.
bool assume_within(path &p, value given, range values);
// That the comparison CODE of the operands LEFT and RIGHT gives OUTCOME.
bool assume_comparison(path &p, tree_code code, tree left, tree right, bool outcome);

} // namespace rcopt::check
