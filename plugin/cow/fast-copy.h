// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out a plan.
#pragma once

#include "cow/plan.h"

namespace rcopt::cow {

// New code takes the location WHERE. Plans whose regions are disjoint may be carried out one after
// another; `finish_edits` must follow the last.
void make_fast_copy(const plan &design, location_t where, history &done);

} // namespace rcopt::cow
