// SPDX-License-Identifier: GPL-3.0-or-later
// The checks of the current function, and the code that no fast path may include.
#pragma once

#include "cow/checks.h"
#include "cow/interference.h"

namespace rcopt::cow {

// Serves as long as the function's statements stay as they are.
class survey {
public:
  explicit survey(const history &done);

  // The count loads of the checks that are not themselves a part of some slow path.
  const std::vector<gimple *> &checks() const { return m_checks; }
  // Those of them that lie in BLOCK.
  std::vector<gimple *> checks_in(basic_block block) const;

  // Whether PATH is taken only to detach, or to leave a fast copy.
  bool leads_to_detach(edge path) const {
    return m_slow_edges.count(path) || m_detach_blocks.count(path->dest);
  }
  // The statement that keeps BLOCK out of every fast path, or null.
  gimple *obstacle_in(basic_block block) const;
  bool is_slow(basic_block block) const {
    return m_detach_blocks.count(block) || obstacle_in(block);
  }
  bool is_usable(edge path) const { return !m_slow_edges.count(path) && !is_slow(path->dest); }

  interference &memory() { return *m_memory; }

private:
  void inspect(gimple *stmt, const history &done);

  std::vector<gimple *> m_checks;
  statement_set m_check_set;
  // An assertion counts as a check only in a loop that has real ones. Another may be waiting.
  std::vector<gimple *> m_assertions;
  std::unordered_set<const loop *> m_detaching_loops;
  std::unordered_set<edge> m_slow_edges;
  std::unordered_set<basic_block> m_detach_blocks;
  std::unordered_map<basic_block, gimple *> m_obstacles;
  std::optional<interference> m_memory;
};

} // namespace rcopt::cow
