// SPDX-License-Identifier: GPL-3.0-or-later
// The two ends of a path: what it starts with, and what it must have settled when it returns.
#pragma once

#include "check/contract.h"

namespace rcopt::check {

// Whether a library calls FUNCTION, lends it its arguments and releases its result.
bool is_callback(tree function);

// The path at the entry of the current function.
path enter_function(findings &report);

// Checks P, which has reached the return statement EXIT, and gives what a caller sees of it.
outcome leave_function(path &p, const greturn *exit);

} // namespace rcopt::check
