// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out a plan for the pending retains of the current function.
#pragma once

#include "analysis/pending-retains.h"

namespace rcopt {

void apply_plan(const count_events &events, const pending_plan &plan);

// Keeps every operation, and asserts at each release that PLAN would cancel that it is not the
// last.
void assert_plan(const count_events &events, const pending_plan &plan);

} // namespace rcopt
