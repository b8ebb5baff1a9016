// SPDX-License-Identifier: GPL-3.0-or-later
// Runs statements at compile time, on constants and on virtual objects.
//
// This is how an object needs no model of its own: to release it, the real release function is run
// on its cells, through the destructor and down to the call that frees it. If that run touches
// anything else, the object is allocated after all.
#pragma once

#include "analysis/markers.h"
#include "unbox/state.h"

namespace rcopt::unbox {

// The value of STMT, which touches no memory. Nothing if it needs the bits of a virtual address.
std::optional<value> evaluate_assignment(const gassign *stmt, const frame &values,
                                         const heap &objects);

// The same for the comparison CODE. The result is a boolean constant, or unknown.
std::optional<value> evaluate_comparison(tree_code code, const value &left, const value &right,
                                         const heap &objects);

// The edge that the condition or switch STMT takes, if that is known.
edge evaluate_branch(gimple *stmt, const frame &values, const heap &objects);

// Registers, and the expressions over earlier registers that they are set to.
using arithmetic = std::vector<std::pair<tree, tree>>;

// Each returns the result and updates OBJECTS, if that and the sums that it adds to WORK are all
// that the call does.
std::optional<value> evaluate_call(const gcall *call, const frame &values, heap &objects,
                                   arithmetic &work);
std::optional<value> evaluate_marker(const marker &operation, const value &operand, heap &objects);

// Calls VISIT for each virtual address that STMT uses.
void for_each_address(gimple *stmt, const frame &values,
                      const std::function<void(const value &)> &visit);

} // namespace rcopt::unbox
