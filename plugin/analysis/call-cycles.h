// SPDX-License-Identifier: GPL-3.0-or-later
// The order in which functions are visited from the callees up.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Functions that call each other, or a lone one.
using call_cycle = std::vector<cgraph_node *>;

// Each cycle comes after all that it calls. The one that destroys a linked structure,
//   ~handle -> release -> ~node -> ~handle
// is cut after the function that decrements, which the handle's destructor can then inline.
std::vector<call_cycle> call_cycles();

} // namespace rcopt
