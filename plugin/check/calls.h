// SPDX-License-Identifier: GPL-3.0-or-later
// Applies a contract to a path.
#pragma once

#include "analysis/operand-ownership.h"
#include "check/contract.h"

namespace rcopt::check {

// Appends to AFTER one path for each way in which CALL, which follows TERMS, can end on BEFORE.
void run_call(path before, const gcall *call, const contract &terms, std::vector<path> &after);

// What TERMS say of the argument INDEX, in the words of the shared classification.
parameter_use use_of_parameter(const contract &terms, unsigned index);

} // namespace rcopt::check
