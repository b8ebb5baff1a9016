// SPDX-License-Identifier: GPL-3.0-or-later
// Gives the paths on which a retain has been performed their own copy of the code that follows.
//
//   if (rare) { retain (p); pending = 0; }        if (rare) { retain (p); work (); release (p); }
//   work ();                                =>    else work ();
//   if (!pending) release (p);
//
// The variable is then a constant on the usual path, and GCC folds its tests. Copying blocks is
// always safe, so only profit decides.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// VARIABLES hold the numbers of pending retains in the current function, which is in SSA form.
void separate_fast_paths(const std::unordered_set<tree> &variables);

} // namespace rcopt
