// SPDX-License-Identifier: GPL-3.0-or-later
// Says why the retain/release pairs that a plan leaves must stay.
#pragma once

#include "analysis/pending-retains.h"

namespace rcopt {

void explain_kept_pairs(const count_events &events, const pending_plan &plan);

} // namespace rcopt
