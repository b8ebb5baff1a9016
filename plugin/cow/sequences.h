// SPDX-License-Identifier: GPL-3.0-or-later
// Checks that repeat in straight-line code, as in `swap(v[i], v[j])`. The path on which the first
// one passes is copied as far as the last, and the copy leaves the later ones out.
#pragma once

#include "cow/plan.h"

namespace rcopt::cow {

// Plans whose regions are disjoint.
std::vector<plan> plan_sequences(survey &function, const history &done);

} // namespace rcopt::cow
