// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/survey.h"

#include "cow/storage.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// An insertion at the front, say, moves the elements without a call.
bool moves_elements(gimple *stmt) {
  if (!is_gimple_assign(stmt) || !gimple_store_p(stmt))
    return false;
  const unsigned roles = field_accessed_by(gimple_assign_lhs(stmt)).roles;
  return (roles & model::cow_elements) && (roles & (model::cow_handle | model::cow_header)) &&
         TREE_CODE(gimple_assign_lhs(stmt)) == COMPONENT_REF &&
         !local_object_of(gimple_assign_lhs(stmt));
}

} // namespace

survey::survey(const statement_set &superseded) {
  for (gimple *stmt : statements(cfun))
    inspect(stmt, superseded);
  m_checks.erase(std::remove_if(m_checks.begin(), m_checks.end(),
                                [&](gimple *load) { return is_slow(gimple_bb(load)); }),
                 m_checks.end());
  m_check_set.insert(m_checks.begin(), m_checks.end());
  m_memory.emplace(m_checks);
}

void survey::inspect(gimple *stmt, const statement_set &superseded) {
  basic_block block = gimple_bb(stmt);
  if (superseded.count(stmt))
    m_detach_blocks.insert(block);
  else if (is_count_load(stmt)) {
    if (const std::optional<check> found = check_at(stmt, superseded)) {
      m_checks.push_back(stmt);
      m_slow_edges.insert(found->slow_edges.begin(), found->slow_edges.end());
      m_detach_blocks.insert(found->detach_blocks.begin(), found->detach_blocks.end());
    } else
      m_obstacles.emplace(block, stmt);
  } else if (is_a<gasm *>(stmt) || (gimple_has_volatile_ops(stmt) && !gimple_clobber_p(stmt)) ||
             moves_elements(stmt) || (is_gimple_call(stmt) && !can_duplicate_block_p(block)))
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
