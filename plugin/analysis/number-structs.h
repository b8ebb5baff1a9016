// SPDX-License-Identifier: GPL-3.0-or-later
// Which counted structs hold plain numbers, and so are the unboxing pass's to deal with.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// The variables of FN that a box model makes a number in or reads one from, and those that they
// are copied to or from.
std::unordered_set<tree> number_structs(function *fn);

} // namespace rcopt
