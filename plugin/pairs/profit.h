// SPDX-License-Identifier: GPL-3.0-or-later
// What a plan for pending retains saves and what it costs.
#pragma once

#include "analysis/pending-retains.h"

namespace rcopt {

// The gain of removing a pair of WHAT that runs as often as PLACE.
int gain_at(const gimple *place, const primitive &what);
// The same for the pair that the marker OPERATION belongs to.
int gain_of_removing(const gimple *operation);

struct plan_profit {
  std::vector<const count_event *> skipped_retains;
  // That of the releases on hot paths that are or may be cancelled.
  int gain = 0;
  // The operations and tests that the plan adds to the code, less those that it removes.
  int growth = 0;

  // The skipped retains that hot paths perform after all, weighted by how often they run.
  int loss = 0;

  bool pays() const;
  bool is_better_than(const plan_profit &other) const;
};

plan_profit profit_of(const count_events &events, const pending_plan &plan);

} // namespace rcopt
