// SPDX-License-Identifier: GPL-3.0-or-later
// Forward dataflow: which retains can be left undone until a release cancels them.
//
// A skipped retain is *pending*. At every point
//
//     the count in the source  =  the count in memory + pending retains - postponed release
//
// and at every barrier and exit the last two terms are zero, so nothing can see a difference.
// Between two barriers no count in memory falls. Whatever was alive at the first is therefore alive
// at the second, whatever is stored meanwhile, and a release that meets a pending retain cannot
// have been the last.
//
// The analysis gives a range for the number of retains pending on each SSA name. Where the range
// is one number, the code needs no trace of it; elsewhere it needs a variable.
#pragma once

#include "analysis/release-demand.h"

namespace rcopt {

struct pending_range {
  int low = 0;
  int high = 0;

  bool is_exact() const { return low == high; }
  bool operator==(const pending_range &other) const {
    return low == other.low && high == other.high;
  }
};

struct pending_state {
  // Holds no range that is zero.
  std::map<reference, pending_range> retains;
  // These are null, so any number of retains may be said to be pending on them.
  std::set<reference> nulls;
  // A release may have been postponed.
  bool owes_release = false;

  pending_range on(const reference &target) const;
  void set(const reference &target, pending_range range);
  bool is_settled() const { return retains.empty() && !owes_release; }
};

// What becomes of one event.
struct pending_step {
  enum class action {
    // Performs everything that is pending, then the statement.
    settle,
    skip_retain,
    // If the retain's guard holds, performs it; first everything pending, if it notifies.
    skip_retain_unless_guard,
    // A retain that stays, and settles everything first if its guard holds.
    settle_if_guard,
    cancel_release,
    // Cancels the release if a retain is pending; else postpones it if that is allowed and safe;
    // else settles.
    try_cancel_release,
  };

  action what;
  const count_event *event;
  pending_state before;
  pending_state after;
  bool may_postpone = false;
};

// What becomes of the pending retains along one edge.
struct pending_transfer {
  struct move {
    reference from;
    reference to;
    int limit;
  };

  edge path;
  pending_state before;
  std::vector<move> moves;
  // What is performed on the edge, because no release waits for it.
  pending_state leftover;
  // What arrives by this edge, and what arrives by all edges together.
  pending_state arriving;
  pending_state after;
};

struct pending_plan {
  std::vector<pending_step> steps;
  std::vector<pending_transfer> transfers;
};

enum class pending_mode {
  // Every range is one number.
  exact,
  // Ranges may be wider, and retains may have guards.
  flagged,
  // Also, a release that is not the last may wait until the pending retains are resolved.
  postponing,
};

pending_plan plan_pending_retains(const count_events &events, pending_mode mode);

// Whether FN, which has markers, holds no barrier but releases that cancel its own retains.
bool drops_only_own_references(function *fn);

} // namespace rcopt
