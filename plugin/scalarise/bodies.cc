// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/bodies.h"

#include "analysis/callees.h"
#include "analysis/summaries.h"
#include "scalarise/cleanup.h"
#include "scalarise/inlining.h"
#include "scalarise/marking.h"
#include "scalarise/profit.h"
#include "scalarise/scratch.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// The largest function that may be inlined although it is not worth trying itself.
constexpr int max_size_of_idle_wrapper = 30;

} // namespace

bool body_store::survey(cgraph_node *node, unsigned cycle) {
  function_record &record = m_records[node];
  record.cycle = cycle;
  // It may have been summarised before its callees were trusted.
  refresh_summary(node);
  record.scalarisable = !is_opaque_to_scalariser(node) && can_scalarise(node);
  if (!record.scalarisable)
    return false;
  describe_body(record, DECL_STRUCT_FUNCTION(node->decl));
  record.had_ingredients = record.has_ingredients();
  if (!may_gain(node))
    return false;
  if (is_worth_trying(node->get_fun(), [this](gimple *stmt) { return is_opportunity(stmt); }))
    return true;
  // Its callers would only try it after all.
  record.scalarisable = size_of(node->get_fun()) <= max_size_of_idle_wrapper;
  record.worst_site = record.scalarisable ? record.worst_site : call_site::nowhere;
  return false;
}

bool body_store::may_gain(cgraph_node *node) const {
  const std::vector<ingredients> &found = m_records.at(node).found;
  for (size_t i = 0; i < m_passes.size(); i++)
    if (m_passes[i]->may_gain(found[i]) ||
        m_passes[i]->may_gain_with_callees(found[i], found_in_callees(node, i)))
      return true;
  return false;
}

bool body_store::is_opportunity(gimple *stmt) const {
  const auto callee =
      m_records.find(is_gimple_call(stmt) ? known_callee(as_a<gcall *>(stmt)) : nullptr);
  const bool is_described = callee != m_records.end() && callee->second.scalarisable;
  for (size_t i = 0; i < m_passes.size(); i++)
    if (m_passes[i]->is_opportunity(m_passes[i]->ingredients_of(stmt) |
                                    (is_described ? callee->second.found[i] : 0)))
      return true;
  return false;
}

ingredients body_store::found_in_callees(cgraph_node *node, size_t pass) const {
  ingredients found = 0;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (const auto callee = m_records.find(call->callee->ultimate_alias_target());
        callee != m_records.end() && callee->second.scalarisable)
      found |= callee->second.found[pass];
  return found;
}

void body_store::describe_body(function_record &record, function *body) const {
  record.found.assign(m_passes.size(), 0);
  for (gimple *stmt : statements(body)) {
    const function_record *callee = record.scratch ? nullptr : inlinable_record(stmt, record.cycle);
    for (size_t i = 0; i < m_passes.size(); i++)
      record.found[i] |= m_passes[i]->ingredients_of(stmt) | (callee ? callee->found[i] : 0);
  }
  int wanted_size = 0;
  for (size_t i = 0; i < m_passes.size(); i++)
    wanted_size = std::max(wanted_size, m_passes[i]->size_worth_inlining(body, record.found[i]));
  record.worst_site =
      worst_site_to_inline(body, record.scratch, record.has_ingredients(), wanted_size);
}

const function_record *body_store::inlinable_record(gimple *stmt, unsigned caller) const {
  const auto *call = dyn_cast<gcall *>(stmt);
  const auto record = m_records.find(call ? known_callee(call) : nullptr);
  if (record == m_records.end() || record->second.worst_site == call_site::nowhere ||
      record->second.cycle >= caller)
    return nullptr;
  const auto keeps = [call](const body_pass *pass) { return pass->keeps_call(call); };
  return std::any_of(m_passes.begin(), m_passes.end(), keeps) ? nullptr : &record->second;
}

void body_store::make_scratch(cgraph_node *node) {
  function_record &record = m_records[node];
  if (record.scratch)
    return;
  for (gcall *call : calls(DECL_STRUCT_FUNCTION(node->decl)))
    if (const function_record *callee = inlinable_record(call, record.cycle);
        callee && !callee->scratch)
      make_wrapper(known_callee(call));
  record.scratch = clone_function(node, "rcopt_scratch", false);
  m_cloned.push_back(node);
  const editing_scope scope(record.scratch);
  scalarise(record);
}

void body_store::make_wrapper(cgraph_node *node) {
  make_scratch(node);
  describe_body(m_records[node], m_records[node].body());
}

void body_store::scalarise(function_record &record) {
  for (gcall *call : calls(cfun))
    if (flag_exceptions && stmt_ends_bb_p(call) && never_throws(call))
      gimple_call_set_nothrow(call, true);
  fix_up_cfg();
  mark_indirect_calls();
  mark_pointer_primitives();
  inline_wrappers(record);
  if (record.had_ingredients)
    scalarise_aggregates();
  else if (!is_tiny(cfun))
    propagate_values();
}

void body_store::inline_wrappers(function_record &caller) {
  caller.added = 0;
  std::vector<std::pair<gcall *, cgraph_node *>> chosen;
  inline_budget budget;
  for (gcall *call : calls(cfun)) {
    const function_record *callee = inlinable_record(call, caller.cycle);
    if (!callee || !callee->scratch || !can_inline(known_callee(call), callee->scratch) ||
        !budget.admits(call, callee->body(), callee->worst_site))
      continue;
    chosen.emplace_back(call, callee->scratch);
    const int size = size_of(callee->body());
    caller.added +=
        gcc_would_inline(known_callee(call), size - callee->added) ? callee->added : size;
  }
  if (chosen.empty())
    return;
  inline_calls(chosen);
  fix_up_cfg();
}

void body_store::remove_scratch_bodies() {
  for (cgraph_node *node : m_cloned) {
    summarise_from(node, nullptr);
    m_records[node].scratch->remove();
  }
}

} // namespace rcopt
