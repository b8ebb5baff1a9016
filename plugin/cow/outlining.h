// SPDX-License-Identifier: GPL-3.0-or-later
// Moves the code that detaches out of a function that is about to be inlined many times.
//
//   void make_unique () {                    void make_unique () {
//     if (count > 1) { ...copy... }    =>      if (count > 1) make_unique.detach ();
//   }                                        }
//
// The new function is a clone of the old one, so it checks again. GCC's own partial inlining gives
// up on such code, since it handles exceptions and reuses values from before the check.
#pragma once

#include "support/gcc.h"

namespace rcopt::cow {

// Does so if NODE begins with a check and has much code behind its shared edge.
void outline_detach(cgraph_node *node);

} // namespace rcopt::cow
