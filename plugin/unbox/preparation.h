// SPDX-License-Identifier: GPL-3.0-or-later
// Changes to the current function that keep its meaning, and make it easier to plan.
#pragma once

#include "unbox/webs.h"

namespace rcopt::unbox {

// Copies structs to and from the memory of WEBS field by field.
void split_struct_copies(const web_finder &webs);

// Ends a block at each modelled operation, which may have several outcomes.
void split_after_operations();

} // namespace rcopt::unbox
