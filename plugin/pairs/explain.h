// SPDX-License-Identifier: GPL-3.0-or-later
// Says why the retain/release pairs must stay, other than those whose retains are SKIPPED.
#pragma once

#include "analysis/count-events.h"

namespace rcopt {

void explain_kept_pairs(const count_events &events,
                        const std::vector<const count_event *> &skipped);

} // namespace rcopt
