// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/explorer.h"

#include "support/ranges.h"
#include "unbox/interpreter.h"

namespace rcopt::unbox {
namespace {

// The header of no loop: the entry block has this version.
constexpr unsigned no_header = 0;

bool is_loop_header(basic_block block) {
  return block->loop_father->header == block && loop_outer(block->loop_father);
}

bool is_in_innermost_loop(basic_block block) {
  return loop_outer(block->loop_father) && !block->loop_father->inner;
}

// The labels of a `catch` belong to its region, so the block that jumps to them has no copies.
bool can_copy(basic_block block) {
  gimple *last = last_statement(block);
  const auto *assembly = safe_dyn_cast<gasm *>(last);
  return !last || (!is_a<geh_dispatch *>(last) && !(assembly && gimple_asm_nlabels(assembly) > 0));
}

// Calls VISIT with each register of KNOWN, in an order that is the same for equal states.
template <class State, class Visitor> void for_each_register(State &known, Visitor visit) {
  for (auto &box : known.objects) {
    if (box.payload)
      visit(box.payload);
    if (box.lent)
      visit(box.lent);
    for (auto &[offset, stored] : box.cells)
      if (stored.content.is_register())
        visit(stored.content.scalar);
  }
}

} // namespace

unsigned fate_graph::add_birth(const site *source) {
  const unsigned node = add_node();
  m_births[node] = source;
  return node;
}

void fate_graph::add_boxing(unsigned node, unsigned version, gimple *place) {
  m_boxings.emplace_back(node, version, place);
}

std::set<unsigned> fate_graph::likely_versions() const {
  std::set<unsigned> reached = {0};
  for (std::vector<unsigned> pending = {0}; !pending.empty();) {
    const auto [first, last] = m_likely.equal_range(pending.back());
    pending.pop_back();
    for (auto path = first; path != last; ++path)
      if (reached.insert(path->second).second)
        pending.push_back(path->second);
  }
  return reached;
}

std::vector<const site *> fate_graph::sites_behind(unsigned node, std::set<unsigned> &seen) const {
  std::vector<const site *> sites;
  for (std::vector<unsigned> pending = {node}; !pending.empty();) {
    const unsigned current = pending.back();
    pending.pop_back();
    if (!seen.insert(current).second)
      continue;
    if (m_births.count(current))
      sites.push_back(m_births.at(current));
    pending.insert(pending.end(), m_sources[current].begin(), m_sources[current].end());
  }
  return sites;
}

std::set<const site *> fate_graph::gaining_sites() const {
  const std::set<unsigned> likely = likely_versions();
  std::set<const site *> gaining;
  std::set<unsigned> seen;
  for (const auto &[node, version] : m_deaths)
    if (likely.count(version))
      for (const site *source : sites_behind(node, seen))
        gaining.insert(source);
  return gaining;
}

std::map<const site *, gimple *> fate_graph::first_escapes() const {
  const std::set<unsigned> likely = likely_versions();
  std::map<const site *, gimple *> escapes;
  std::set<unsigned> seen;
  for (const auto &[node, version, place] : m_boxings)
    if (likely.count(version))
      for (const site *source : sites_behind(node, seen))
        escapes.try_emplace(source, place);
  return escapes;
}

std::optional<plan> explorer::run(int budget) {
  version_for(ENTRY_BLOCK_PTR_FOR_FN(cfun), no_header, {});
  for (unsigned next = 0; next < m_plan.versions.size(); next++) {
    if (m_growth > budget)
      return std::nullopt;
    interpret(*this, next, m_plan.versions[next], m_entries[next].known);
  }
  return std::move(m_plan);
}

bool explorer::refuse_blamed_webs() {
  for (const auto &[web, why] : m_blamed)
    for (const site *source : facts.webs.webs()[web].sites)
      learnt.refused.try_emplace(source, why);
  return !m_blamed.empty();
}

// A constant crosses a PHI only if it is a null box. Any other could make a version per iteration.
state explorer::state_after(edge path, const state &known, transfer &moves) {
  state next = {{}, known.objects, known.resting};
  for (const auto &[number, content] : known.values.names) {
    tree name = ssa_name(number);
    if (gimple_bb(SSA_NAME_DEF_STMT(name)) == path->dest ||
        !facts.live.is_live_in(name, path->dest))
      continue;
    next.values.set(name, content);
    if (content.is_constant())
      moves.moves.emplace_back(name, content.scalar);
  }
  for (gphi *phi : phis(path->dest)) {
    tree result = gimple_phi_result(phi), argument = PHI_ARG_DEF_FROM_EDGE(phi, path);
    const value content = known.values[argument];
    const bool is_null_box = content.is_integer() && facts.webs.web_of(result);
    if ((content.is_address() || is_null_box) && facts.live.is_live_in(result, path->dest))
      next.values.set(result, content);
    if (!content.is_address())
      moves.moves.emplace_back(result, content.is_constant() ? content.scalar : argument);
  }
  next.collect();
  if (next.objects.empty())
    next.values = {};
  if (is_loop_header(path->dest) && learnt.resumes)
    next.resting = false;
  return next;
}

// Two versions of one block whose cells hold different integers would soon be followed by more.
void explorer::learn_varying_cells(const state &first, const state &second) {
  for (size_t i = 0; i < first.objects.size(); i++)
    for (const auto &[offset, stored] : first.objects[i].cells) {
      const value &other = second.objects[i].cells.at(offset).content;
      if ((stored.content.is_integer() || other.is_integer()) && !(stored.content == other))
        learnt.varying.emplace(first.objects[i].origin->web, offset);
    }
}

unsigned explorer::version_for(basic_block block, unsigned header, const state &known) {
  const unsigned fresh = m_plan.versions.size();
  const auto [entry, is_new] =
      m_versions.try_emplace({block->index, header, m_keys.exact(known)}, fresh);
  if (!is_new)
    return entry->second;
  if (!m_visited.insert(block->index).second)
    m_growth += 1 + statements(block).size();
  const unsigned similar =
      m_shapes.try_emplace({block->index, m_keys.shape(known)}, fresh).first->second;
  m_plan.versions.push_back({block});
  state &own =
      m_entries.emplace_back(entry_point{known, is_loop_header(block) ? fresh : header}).known;
  learn_varying_cells(own, m_entries[similar].known);
  for_each_register(
      own, [](tree &variable) { variable = create_tmp_reg(TREE_TYPE(variable), "unboxed"); });
  for (object &box : own.objects)
    box.node = fates.add_node();
  return fresh;
}

void explorer::add_register_moves(const state &from, const state &to, transfer &moves) {
  std::deque<tree> sources;
  for_each_register(from, [&](tree variable) { sources.push_back(variable); });
  for_each_register(to, [&](tree variable) {
    moves.moves.emplace_back(variable, sources.front());
    sources.pop_front();
  });
  for (size_t i = 0; i < from.objects.size(); i++)
    fates.add_flow(from.objects[i].node, to.objects[i].node);
}

// Each version of the header of an innermost loop has a body of its own. Were bodies shared, the
// loops would have several entries, and GCC would not see them as loops.
transfer explorer::follow(unsigned from, edge path, const state &known, bool is_likely) {
  transfer result = {path, 0, {}};
  state next = state_after(path, known, result);
  basic_block block = path->dest;
  const bool is_private = is_in_innermost_loop(block) && !is_loop_header(block) && !next.resting &&
                          path->src->loop_father == block->loop_father && can_copy(block);
  if (!can_copy(block)) {
    for (const object &box : next.objects)
      blame(box.origin->web, "it is alive where a `catch` or an `asm goto` jumps",
            last_statement(block));
    next = {};
  }
  result.target = version_for(block, is_private ? m_entries[from].header : no_header, next);
  add_register_moves(next, m_entries[result.target].known, result);
  if (is_likely)
    fates.add_likely_path(from, result.target);
  return result;
}

} // namespace rcopt::unbox
