// SPDX-License-Identifier: GPL-3.0-or-later
// Passes a callee the handle that its argument was copied from.
//
//   tmp.ptr = node->left.ptr;
//   tmp.count = node->left.count;     =>     height (&node->left);
//   height (&tmp);
//
// Once its retain and release are gone, such a copy costs only its stores, and this removes those.
// It is safe if the callee only reads the argument and takes no notice of its address, and if
// nothing changes the original between the copy and the callee's return.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Works on the current function.
void forward_copied_handles();

} // namespace rcopt
