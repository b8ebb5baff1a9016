// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/prologues.h"

#include "cow/probes.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// Whether control may enter STMT and never reach the next statement.
bool may_not_complete(gimple *stmt) {
  if (stmt_could_throw_p(cfun, stmt))
    return true;
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call || is_count_load(call) || is_probe(call) || !gimple_has_side_effects(call))
    return false;
  // The built-ins whose effects GCC knows are those of <math.h> and <string.h>.
  return !gimple_call_internal_p(call) &&
         !(gimple_call_builtin_p(call, BUILT_IN_NORMAL) && gimple_call_fnspec(call).known_p());
}

bool is_finite_loop_header(basic_block block) {
  return block->loop_father->header == block && block->loop_father->finite_p;
}

// Whether LOAD is made on the way to PATH, with no call in between.
bool comes_just_before(gimple *load, edge path) {
  basic_block block = path->src;
  if (block != gimple_bb(load) && empty_block_p(block) && single_pred_p(block))
    block = single_pred(block);
  const std::vector<gimple *> body = statements(block);
  const auto position = std::find(body.begin(), body.end(), load);
  return position != body.end() && std::none_of(position, body.end(), is_gimple_call);
}

// Whether the place of a carried load is sure to exist at the top of the loop.
bool can_be_confirmed_at_once(const carried_load &carried, const numbering &values) {
  tree place = gimple_assign_rhs1(values[carried.load].sample);
  if (local_object_of(place) && values[carried.load].object)
    return true;
  auto *phi = as_a<gphi *>(SSA_NAME_DEF_STMT(carried.phi));
  for (edge in : predecessors(gimple_bb(phi))) {
    tree argument = PHI_ARG_DEF_FROM_EDGE(phi, in);
    gimple *load = TREE_CODE(argument) == SSA_NAME ? SSA_NAME_DEF_STMT(argument) : nullptr;
    if (!load || !gimple_assign_load_p(load) || !comes_just_before(load, in) ||
        !operand_equal_p(gimple_assign_rhs1(load), place, OEP_ADDRESS_OF))
      return false;
  }
  return true;
}

// Follows one path from a position. What all paths have in common lies on that one too.
class gatherer {
public:
  // FUNCTION is null for a reminder.
  gatherer(prologue start, knowledge known, const region &paths, const numbering &values,
           const survey *function)
      : m_result(std::move(start)), m_known(std::move(known)), m_region(paths), m_values(values),
        m_function(function) {
    if (!is_guard())
      return;
    for (const carried_load &carried : values.carried_loads())
      if (can_be_confirmed_at_once(carried, values))
        add({carried.load});
      else
        m_unconfirmed.insert(carried.load);
  }

  prologue gather() {
    for (basic_block block = m_result.block; block && gather_loads(block);) {
      gather_test(block);
      block = next_on_path(block);
    }
    // A test that only opens the way must lead to something.
    if (m_first_idle_test)
      m_result.steps.resize(*m_first_idle_test);
    if (is_guard() || !m_checks.empty())
      gather_neighbours();
    return m_result;
  }

  // The count loads that the steps stand for.
  const std::vector<gimple *> &checks() const { return m_checks; }

private:
  bool is_guard() const { return m_function; }

  std::vector<gimple *> statements_ahead(basic_block block) const {
    std::vector<gimple *> body = statements(block);
    if (block == m_result.block && m_result.after)
      body.erase(body.begin(), std::find(body.begin(), body.end(), m_result.after) + 1);
    return body;
  }

  std::vector<edge> possible_edges(basic_block block) const {
    edge bound = m_known.edge_from(block);
    return bound ? std::vector<edge>{bound} : successors(block);
  }

  basic_block next_on_path(basic_block block) {
    basic_block next = nullptr;
    const std::vector<edge> outs = possible_edges(block);
    for (edge out : outs) {
      if (!m_region.contains(out))
        return nullptr;
      if (!next && !m_region.is_back_edge(out))
        next = out->dest;
    }
    m_forked |= outs.size() > 1;
    return next;
  }

  // Nothing if control passes through BLOCK without meeting WANTED or anything that may stop it.
  std::optional<bool> meets(basic_block block, value_id wanted) const {
    for (gimple *stmt : statements_ahead(block)) {
      if (m_values.loaded_by(stmt) == wanted)
        return true;
      if (may_not_complete(stmt))
        return false;
    }
    const auto ending = m_values.condition_of(block);
    return ending && ending->test == wanted ? std::optional(true) : std::nullopt;
  }

  bool is_inevitable(value_id wanted) const {
    std::unordered_set<basic_block> seen = {m_result.block};
    for (std::vector<basic_block> pending = {m_result.block}; !pending.empty();) {
      basic_block block = pending.back();
      pending.pop_back();
      if (const std::optional<bool> met = meets(block, wanted)) {
        if (!*met)
          return false;
        continue;
      }
      for (edge out : possible_edges(block)) {
        if (!m_region.contains(out) || out->dest == m_region.entry() ||
            out->dest == m_result.block ||
            (m_region.is_back_edge(out) && !is_finite_loop_header(out->dest)))
          return false;
        if (seen.insert(out->dest).second)
          pending.push_back(out->dest);
      }
    }
    return true;
  }

  // Until a carried load is confirmed, its PHI stands in for it. Past a fork, one path may use the
  // PHI and another the load.
  bool needs_unconfirmed_load(value_id id) const {
    std::unordered_set<value_id> seen;
    for (std::vector<value_id> pending = m_values[id].operands; !pending.empty();) {
      const value_id operand = pending.back();
      pending.pop_back();
      if (m_unconfirmed.count(operand))
        return true;
      if (seen.insert(operand).second)
        pending.insert(pending.end(), m_values[operand].operands.begin(),
                       m_values[operand].operands.end());
    }
    return false;
  }

  bool may_run_ahead(value_id id) const {
    return !(m_forked && needs_unconfirmed_load(id)) && is_inevitable(id);
  }

  void add(const step &next) {
    m_result.steps.push_back(next);
    m_known.learn(next);
  }

  // Returns whether control is sure to reach the end of BLOCK.
  bool gather_loads(basic_block block) {
    for (gimple *stmt : statements_ahead(block)) {
      if (may_not_complete(stmt))
        return false;
      const std::optional<value_id> id = m_values.loaded_by(stmt);
      if (!id || m_known.has_loaded(*id) || m_values[*id].stable != stability::invariant ||
          !(is_guard() || m_values[*id].from_bookkeeping) || !may_run_ahead(*id))
        continue;
      add({*id});
      if (is_count_load(stmt))
        m_checks.push_back(stmt);
      const bool confirms = m_unconfirmed.erase(*id);
      if (confirms || is_count_load(stmt) || (m_values[*id].from_bookkeeping && !m_repeats_work)) {
        m_first_idle_test.reset();
        m_repeats_work = false;
      }
    }
    return true;
  }

  // Once one field of a handle or a header has been read, so may the others be.
  void gather_neighbours() {
    std::unordered_set<value_id> objects;
    std::unordered_set<value_id> loaded;
    for (const step &taken : m_result.steps)
      if (const auto object = m_values[taken.value].object) {
        objects.insert(*object);
        loaded.insert(taken.value);
      }
    for (basic_block block : m_region.blocks()) {
      if (!m_region.dominates(m_result.block, block))
        continue;
      for (gimple *stmt : statements_ahead(block)) {
        const std::optional<value_id> id = m_values.loaded_by(stmt);
        if (id && !is_count_load(stmt) && m_values[*id].stable == stability::invariant &&
            m_values[*id].object && objects.count(*m_values[*id].object) &&
            (is_guard() || !m_known.has_loaded(*id)) && loaded.insert(*id).second)
          add({*id});
      }
    }
  }

  // Whether PATH leads to an inner loop, with no choice on the way.
  bool enters_loop(edge path) const {
    if (!m_region.contains(path) || m_region.is_back_edge(path))
      return false;
    const std::vector<edge> ins = m_region.edges_into(path->dest);
    if (ins.size() > 1)
      return ins.size() == 2 && (m_region.is_back_edge(ins[0]) || m_region.is_back_edge(ins[1]));
    std::vector<edge> outs = successors(path->dest);
    outs.erase(
        std::remove_if(outs.begin(), outs.end(), [&](edge out) { return !m_region.contains(out); }),
        outs.end());
    return outs.size() == 1 && enters_loop(outs[0]);
  }

  // The edge from BLOCK that a prologue should insist on, and whether only to get further.
  std::pair<edge, bool> edge_to_insist_on(basic_block block, stability stable) const {
    edge stay = EDGE_SUCC(block, 0);
    edge other = EDGE_SUCC(block, 1);
    const bool inner = m_region.contains(stay) && m_region.contains(other);
    if (inner && !(is_guard() && stable == stability::invariant))
      return {};
    if (inner && enters_loop(stay) != enters_loop(other))
      return {enters_loop(stay) ? stay : other, true};
    if (inner)
      return {};
    if (!m_region.contains(stay))
      std::swap(stay, other);
    if (stable == stability::invariant)
      return {stay, false};
    // An iteration that the guard turns away repeats the guard's work, so that must be rare.
    if (is_guard() && stable == stability::first_iteration &&
        (!flow_bb_inside_loop_p(m_region.cycle(), other->dest) ||
         is_rare_exit(other, m_region, m_values, *m_function)))
      return {stay, true};
    return {};
  }

  void gather_test(basic_block block) {
    const std::optional<condition> ending = m_values.condition_of(block);
    if (!ending || m_known.edge_from(block))
      return;
    const auto [stay, idle] = edge_to_insist_on(block, m_values[ending->test].stable);
    if (!stay || !may_run_ahead(ending->test))
      return;
    if (idle && !m_first_idle_test)
      m_first_idle_test = m_result.steps.size();
    m_repeats_work |= m_values[ending->test].stable != stability::invariant;
    add({ending->test, ending_condition(block), bool(stay->flags & EDGE_TRUE_VALUE)});
  }

  prologue m_result;
  knowledge m_known;
  const region &m_region;
  const numbering &m_values;
  const survey *m_function;
  std::vector<gimple *> m_checks;
  std::unordered_set<value_id> m_unconfirmed;
  std::optional<size_t> m_first_idle_test;
  // An idle test is one that the first iteration makes again.
  bool m_repeats_work = false;
  bool m_forked = false;
};

} // namespace

void knowledge::learn(const step &passed) {
  if (passed.test)
    m_truths[passed.value] =
        m_values->condition_of(gimple_bb(passed.test))->sense == passed.outcome;
  else
    m_loaded.insert(passed.value);
}

void knowledge::learn(const prologue &passed) {
  for (const step &each : passed.steps)
    if ((*m_values)[each.value].stable == stability::invariant)
      learn(each);
}

edge knowledge::edge_from(basic_block block) const {
  if (edge decided = m_values->decided_edge(block))
    return decided;
  const std::optional<condition> ending = m_values->condition_of(block);
  if (!ending || !m_truths.count(ending->test))
    return nullptr;
  return edge_for(block, m_truths.at(ending->test) == ending->sense);
}

bool is_rare_exit(edge exit, const region &paths, const numbering &values, const survey &function) {
  if (function.leads_to_detach(exit))
    return true;
  const std::optional<condition> ending = values.condition_of(exit->src);
  return paths.cycle() && flow_bb_inside_loop_p(paths.cycle(), exit->dest) && ending &&
         values[ending->test].from_bookkeeping;
}

prologue gather_guard(const region &paths, const numbering &values, const survey &function) {
  return gatherer({paths.entry()}, knowledge(values), paths, values, &function).gather();
}

std::optional<prologue> gather_reminder(basic_block block, const knowledge &known,
                                        const region &paths, const numbering &values,
                                        const statement_set &left_to_outer_loop) {
  prologue start = {block};
  for (gimple *stmt : statements(block))
    if (may_not_complete(stmt))
      start.after = stmt;
  if (start.after && stmt_ends_bb_p(start.after))
    return std::nullopt;
  gatherer search(start, known, paths, values, nullptr);
  prologue found = search.gather();
  const bool useful = std::any_of(search.checks().begin(), search.checks().end(),
                                  [&](gimple *load) { return !left_to_outer_loop.count(load); });
  return useful ? std::optional(std::move(found)) : std::nullopt;
}

} // namespace rcopt::cow
