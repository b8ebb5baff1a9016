// SPDX-License-Identifier: GPL-3.0-or-later
// Decides which boxes of the current function stay virtual.
#pragma once

#include "unbox/explorer.h"

namespace rcopt::unbox {

class planner {
public:
  // Needs `split_after_operations`.
  explicit planner(const web_finder &webs);
  planner(const planner &) = delete;
  ~planner();

  // The best plan within the budgets. With IS_FINAL, `bisect` has its say.
  plan decide(bool is_final);
  void report(const plan &change) const;

private:
  std::optional<plan> attempt();
  void shrink();
  void refuse(const site &source, const std::string &reason, gimple *cause = nullptr);

  function_facts m_facts;
  lessons m_learnt;
  std::map<const site *, gimple *> m_escapes;
  std::set<const site *> m_approved;
};

} // namespace rcopt::unbox
