// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a result that is built in the caller's memory in a local variable until the return.
//
//   result->p = a;                  local.p = a;
//   loop: result->p = b;      =>    loop: local.p = b;
//   return result;                  result->p = local.p; return result;
//
// C++ puts a named result there from the start, where each box stored in it would escape.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

// A new local variable of TYPE, even if that type may not be copied.
tree local_of_type(tree type);

// Does it for the current function, if nothing but plain accesses and modelled operations on struct
// boxes use the result's address. Returns whether it did.
bool localise_result();

} // namespace rcopt::unbox
