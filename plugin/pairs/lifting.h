// SPDX-License-Identifier: GPL-3.0-or-later
// Lifts out of a loop a pair that has a barrier inside it, if each iteration retains the same
// object.
//
//   for (...) {                        for (...) {
//     retain (p);                        if (held == p) held = 0; else retain (p);
//     unknown (p);              =>       unknown (p);
//     release (p);                       if (count (p) > 1) held = p; else release (p);
//   }                                  }
//                                      if (held) release (held);
//
// The count is right at every barrier, so this serves exact counts too. A release waits only if it
// is not the last, and only until the next barrier.
#pragma once

#include "analysis/count-events.h"

namespace rcopt {

struct lift {
  struct waiting_release {
    gcall *release;
    // The retain of the next iteration that is likely to undo it, or null.
    gcall *retain;
  };

  // These follow each other with no barrier between them.
  std::vector<waiting_release> releases;
  // Where those that still wait are performed.
  std::vector<gimple *> barriers;
  std::vector<edge> exits;

  int gain() const;
};

std::vector<lift> find_lifts(const count_events &events);
void apply_lifts(const std::vector<lift> &lifts);

} // namespace rcopt
