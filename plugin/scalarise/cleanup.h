// SPDX-License-Identifier: GPL-3.0-or-later
// Runs GCC's own early passes on the current function.
//
// None of them computes points-to sets. Without those, GCC takes every fence and release marker to
// reach all memory whose address is taken, which is what keeps accesses to counts in their place.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Repairs the CFG after callees have become known to be `nothrow` or `noreturn`.
void fix_up_cfg();

// Propagates copies, addresses and stored values.
void propagate_values();

// The same, and also breaks aggregates into SSA names and threads jumps.
void scalarise_aggregates();

// Splits the paths that set a flag to different constants, up to the test of that flag. The C++
// front end guards the destructor of a conditional temporary in this way.
void thread_flags();

} // namespace rcopt
