// SPDX-License-Identifier: GPL-3.0-or-later
// Drops from a path what the rest of the function cannot see, so that like paths become equal.
#pragma once

#include "check/path.h"

namespace rcopt::check {

// Keeps only what can be reached from the SSA names in LIVE and from the caller, and settles each
// other object as lost at the place WHERE. A loop must not gather debts, so it ENDS_ITERATION.
void compact(path &p, const_bitmap live, location_t where, bool ends_iteration);

struct fingerprint {
  // Covers the references that the path holds or has dropped.
  uint64_t references;
  // Covers the constants too.
  uint64_t shape;
  // Covers the conditions too.
  uint64_t whole;
};

// P must be compact.
fingerprint fingerprint_of(const path &p);

} // namespace rcopt::check
