// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/survey.h"

#include "cow/storage.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// An append may try the room in front of the elements before it grows. Were that in the fast path,
// the pointer to the elements would change there.
bool extends_elements_backwards(gimple *stmt) {
  if (!gimple_assign_single_p(stmt) || TREE_CODE(gimple_assign_rhs1(stmt)) != SSA_NAME)
    return false;
  const unsigned roles = field_accessed_by(gimple_assign_lhs(stmt)).roles;
  auto *step = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(gimple_assign_rhs1(stmt)));
  return (roles & model::cow_elements) && (roles & model::cow_handle) && step &&
         gimple_assign_rhs_code(step) == POINTER_PLUS_EXPR &&
         TREE_CODE(gimple_assign_rhs2(step)) == INTEGER_CST &&
         tree_int_cst_sign_bit(gimple_assign_rhs2(step));
}

} // namespace

survey::survey(const history &done) {
  for (gimple *stmt : statements(cfun))
    inspect(stmt, done);
  for (gimple *load : m_assertions)
    if (!m_detaching_loops.count(gimple_bb(load)->loop_father))
      m_obstacles.emplace(gimple_bb(load), load);
  m_checks.erase(std::remove_if(m_checks.begin(), m_checks.end(),
                                [&](gimple *load) { return is_slow(gimple_bb(load)); }),
                 m_checks.end());
  m_check_set.insert(m_checks.begin(), m_checks.end());
  m_memory.emplace(m_checks);
}

void survey::inspect(gimple *stmt, const history &done) {
  basic_block block = gimple_bb(stmt);
  if (done.superseded.count(stmt))
    m_detach_blocks.insert(block);
  else if (is_count_load(stmt)) {
    if (const std::optional<check> found = check_at(stmt, done)) {
      m_checks.push_back(stmt);
      if (found->is_assertion)
        m_assertions.push_back(stmt);
      else
        m_detaching_loops.insert(block->loop_father);
      m_slow_edges.insert(found->slow_edges.begin(), found->slow_edges.end());
      m_detach_blocks.insert(found->detach_blocks.begin(), found->detach_blocks.end());
    } else
      m_obstacles.emplace(block, stmt);
  } else if (is_a<gasm *>(stmt) || (gimple_has_volatile_ops(stmt) && !gimple_clobber_p(stmt)) ||
             extends_elements_backwards(stmt) ||
             (is_gimple_call(stmt) && !can_duplicate_block_p(block)))
    m_obstacles.emplace(block, stmt);
}

std::vector<gimple *> survey::checks_in(basic_block block) const {
  std::vector<gimple *> found;
  for (gimple *stmt : statements(block))
    if (m_check_set.count(stmt))
      found.push_back(stmt);
  return found;
}

gimple *survey::obstacle_in(basic_block block) const {
  const auto found = m_obstacles.find(block);
  return found == m_obstacles.end() ? nullptr : found->second;
}

} // namespace rcopt::cow
