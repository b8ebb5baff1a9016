// SPDX-License-Identifier: GPL-3.0-or-later
// Runs single statements and edges on a path.
#pragma once

#include "check/contract.h"

namespace rcopt::check {

// Appends to AFTER each path that BEFORE can become by running STMT. TERMS is the contract of STMT
// if it is a call. Branches and returns only have their operands checked here.
void run_statement(path before, gimple *stmt, const contract *terms, std::vector<path> &after);

// Assumes the condition of the edge WAY and runs its PHIs. Returns false if P cannot take it.
bool take_edge(path &p, edge way);

} // namespace rcopt::check
