// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses the fast path of each loop, and decides whether a copy of it pays.
#pragma once

#include "cow/plan.h"

namespace rcopt::cow {

// The statement whose line stands for CYCLE in remarks.
gimple *anchor_of(loop *cycle);

// GCC's guesses do not count: each inlined detach that may throw makes what follows look colder.
bool is_known_cold(basic_block block);

struct refusal {
  std::string reason;
};

// Plans the loops of one function, which must not change meanwhile.
class loop_planner {
public:
  explicit loop_planner(survey &function);

  bool has_checks(const loop *cycle) const { return m_checks.count(cycle); }
  std::variant<plan, refusal> plan_for(loop *cycle);

private:
  std::variant<plan, refusal> best_plan(loop *cycle, const statement_set &left_to_outer_loop);
  const statement_set &checks_saved_by(loop *cycle);

  survey &m_function;
  std::unordered_map<const loop *, std::vector<gimple *>> m_checks;
  std::unordered_map<const loop *, statement_set> m_saved;
};

} // namespace rcopt::cow
