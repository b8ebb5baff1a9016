// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out a plan.
#pragma once

#include "unbox/plan.h"

namespace rcopt::unbox {

// Works on the current function. Its statements and SSA names are all replaced.
void rewrite(const plan &change, const web_finder &webs);

} // namespace rcopt::unbox
