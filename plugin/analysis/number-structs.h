// SPDX-License-Identifier: GPL-3.0-or-later
// Which variables hold the same boxes, among the boxes that are structs.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// The variable that OPERAND lies in, or points into; or null.
tree variable_behind(tree operand);

// SEEDS, and the variables of FN that they are copied to or from.
std::unordered_set<tree> connected_structs(function *fn, std::vector<tree> seeds);

// The variables of FN that may hold plain numbers, and so are the unboxing pass's to deal with: a
// model makes a number in them or reads one from them, or they are connected to such a variable.
std::unordered_set<tree> number_structs(function *fn);

} // namespace rcopt
