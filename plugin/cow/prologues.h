// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the loads and tests that may run ahead of their place in a loop.
//
// A prologue never speculates: it runs only what every path from its position would have run
// before anything could throw, call out or leave. In
//   for (...) if (has_tally[i]) ++(*tally)[0];
// `tally` may be null, so its check belongs in a reminder under the `if`, and not in the guard.
#pragma once

#include "cow/plan.h"

namespace rcopt::cow {

// What holds once some prologues have run.
class knowledge {
public:
  explicit knowledge(const numbering &values) : m_values(&values) {}

  // Takes in what stays true throughout the loop.
  void learn(const prologue &passed);
  // Takes in a step even if it speaks only of the first iteration.
  void learn(const step &passed);

  bool has_loaded(value_id id) const { return m_loaded.count(id); }
  // The edge that BLOCK is bound to take, or null.
  edge edge_from(basic_block block) const;

private:
  const numbering *m_values;
  std::unordered_set<value_id> m_loaded;
  std::unordered_map<value_id, bool> m_truths;
};

// Whether EXIT, which leaves PATHS for slower code, is a container's own doing.
bool is_rare_exit(edge exit, const region &paths, const numbering &values, const survey &function);

prologue gather_guard(const region &paths, const numbering &values, const survey &function);

// A prologue in BLOCK that spares a check which KNOWN does not, if there is one.
std::optional<prologue> gather_reminder(basic_block block, const knowledge &known,
                                        const region &paths, const numbering &values,
                                        const statement_set &left_to_outer_loop);

} // namespace rcopt::cow
