// SPDX-License-Identifier: GPL-3.0-or-later
// Backward dataflow: how many releases of each name can be reached without passing a barrier.
//
// The result only steers `pending_retains` towards the retains worth skipping. It may be too high
// or too low without making the program wrong.
#pragma once

#include "analysis/count-events.h"

namespace rcopt {

struct demand {
  int releases = 0;
  // One of them lies in a hot block.
  bool hot = false;

  bool operator==(const demand &other) const {
    return releases == other.releases && hot == other.hot;
  }
};

using demand_map = std::map<reference, demand>;

struct demand_rules {
  // Whether the event hides the releases after it.
  std::function<bool(const count_event &)> blocks;
  // Whether the retain could be skipped, given what is wanted of it.
  std::function<bool(const count_event &, const demand &)> can_skip;
  // The most retains of a name that may be pending at the start of a block, by its index.
  std::map<int, std::map<reference, int>> limits;
};

struct release_demand {
  // At the start of each block, after its PHIs.
  std::vector<demand_map> at_start;
  // The retains that a release is waiting for.
  std::unordered_set<const gimple *> wanted_retains;
};

release_demand compute_release_demand(const count_events &events, const demand_rules &rules);

// A name is itself or a PHI's argument on an edge, and may be equal to another by the condition.
enum class source_kind { same, equal };

// The name at the start of PATH that holds the same pointer as NAME does at its end, or null.
tree source_of(tree name, edge path, source_kind kind);

} // namespace rcopt
