// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/compaction.h"

#include "check/ledger.h"
#include "check/memory.h"

namespace rcopt::check {
namespace {

// Past this many facts, a path forgets those that only record a condition, oldest first.
constexpr size_t max_facts = 48;

class compactor {
public:
  explicit compactor(path &p) : m_path(p), m_marks(p.size()) {}

  void run(location_t where, bool ends_iteration);

private:
  struct marks {
    // The function can still compute it.
    bool visible = false;
    // It stays.
    bool needed = false;
    symbol_id new_id = no_symbol;
  };

  bool is_visible(value it) const { return it.is_constant() || m_marks[it.base].visible; }
  void need(value it) {
    if (!it.is_constant())
      m_marks[it.base].needed = true;
  }
  void mark_roots();
  bool is_worth_keeping(const fact &known, bool is_crowded) const;
  void select_facts();
  void keep_debts();
  void skip_lost_owners(symbol &it) const;
  void renumber();

  path &m_path;
  std::vector<marks> m_marks;
};

void compactor::mark_roots() {
  for (auto &[version, bound] : m_path.bindings) {
    bound = m_path.resolved(bound);
    if (!bound.is_constant())
      m_marks[bound.base] = {true, true};
  }
  for (symbol_id id = 0; id < m_path.size(); id++) {
    const symbol &it = m_path[id];
    const bool is_counted_by_name = it.source == provenance::singleton
                                        ? it.held != 0 || it.escaped
                                        : it.source == provenance::local && it.escaped;
    m_marks[id].visible |= it.constant != NULL_TREE;
    m_marks[id].needed |= it.operand >= 0 || is_counted_by_name;
  }
  // A cell may be older than the cell that holds its address, if that was written again.
  for (bool changed = true; std::exchange(changed, false);)
    for (fact &known : m_path.facts) {
      known.result = m_path.resolved(known.result);
      if (is_visible(known.left) && is_visible(known.right) && !is_visible(known.result))
        changed = m_marks[known.result.base].visible = true;
    }
}

bool compactor::is_worth_keeping(const fact &known, bool is_crowded) const {
  if (is_private_cell(m_path, known) || is_parameter_cell(m_path, known))
    return true;
  const symbol *result = known.result.is_constant() ? nullptr : &m_path[known.result.base];
  const bool is_in_reach = is_visible(known.left) && is_visible(known.right);
  const bool outlives_function = known.is_cell() && m_path[known.left.base].operand >= 0;
  const bool matters = result && (m_marks[known.result.base].needed || result->has_history() ||
                                  (known.writer && result->owner != no_symbol));
  if (matters)
    return is_in_reach || outlives_function;
  return is_in_reach && !is_crowded && (!result || !result->values.is_everything());
}

// Newest first, because a fact is needed if a later one builds on its result.
void compactor::select_facts() {
  std::vector<fact> &facts = m_path.facts;
  auto kept = facts.end();
  for (auto known = facts.rbegin(); known != facts.rend(); ++known)
    if (is_worth_keeping(*known, static_cast<size_t>(facts.end() - kept) >= max_facts)) {
      need(known->left);
      need(known->right);
      need(known->result);
      *--kept = *known;
    }
  facts.erase(facts.begin(), kept);
}

// `release (list->items[i]); ... list->items[i] = x;` pays its debt after the item's last use.
void compactor::keep_debts() {
  for (symbol_id id = 0; id < m_path.size(); id++)
    if (m_path[id].held < 0 && m_path[id].source == provenance::borrowed)
      m_marks[id].needed = true;
}

void compactor::skip_lost_owners(symbol &it) const {
  for (symbol_id steps = 0; it.owner != no_symbol && !m_marks[it.owner].needed; steps++) {
    const symbol &owner = m_path[it.owner];
    const bool owner_lives_on = owner.shared || owner.held > 0 || owner.owner == no_symbol ||
                                owner.source == provenance::foreign || steps > m_path.size();
    it.shared |= owner_lives_on;
    it.linked = owner.linked;
    it.owner = owner_lives_on ? no_symbol : owner.owner;
  }
}

// Numbers the symbols in the order in which the path mentions them.
void compactor::renumber() {
  std::vector<symbol> kept;
  const auto visit = [&](symbol_id &id) {
    if (id == no_symbol)
      return;
    if (m_marks[id].new_id == no_symbol) {
      m_marks[id].new_id = kept.size();
      kept.push_back(m_path[id]);
    }
    id = m_marks[id].new_id;
  };
  kept.reserve(m_path.size());
  for (auto &[version, bound] : m_path.bindings)
    visit(bound.base);
  for (fact &known : m_path.facts)
    for (value *part : {&known.left, &known.right, &known.result})
      visit(part->base);
  for (symbol_id id = 0; id < m_path.size(); id++)
    if (symbol_id copy = id; m_marks[id].needed)
      visit(copy);
  for (symbol &it : kept) {
    skip_lost_owners(it);
    if (it.owner != no_symbol)
      it.owner = m_marks[it.owner].new_id;
  }
  m_path.symbols = std::move(kept);
}

void compactor::run(location_t where, bool ends_iteration) {
  mark_roots();
  select_facts();
  if (!ends_iteration)
    keep_debts();
  for (symbol_id id = 0; id < m_path.size(); id++) {
    if (!m_marks[id].needed)
      settle(m_path, id, where);
    else if (!m_marks[id].visible && m_path[id].operand >= 0)
      m_path[id].values = m_path[id].values.truth();
  }
  renumber();
}

class hasher {
public:
  template <class... Parts> void add(Parts... parts) { (stir((uint64_t)parts), ...); }
  void add(value it) { add(it.base, it.number); }
  uint64_t result() const { return m_state; }

private:
  void stir(uint64_t part) {
    m_state = (m_state ^ part) * 0x9e3779b97f4a7c15;
    m_state ^= m_state >> 29;
  }

  uint64_t m_state = 1;
};

location_t site_of(const gimple *stmt) {
  return stmt ? gimple_location(stmt) : 0;
}

} // namespace

void compact(path &p, const_bitmap live, location_t where, bool ends_iteration) {
  const auto is_dead = [&](const auto &binding) { return !bitmap_bit_p(live, binding.first); };
  p.bindings.erase(std::remove_if(p.bindings.begin(), p.bindings.end(), is_dead), p.bindings.end());
  compactor(p).run(where, ends_iteration);
}

fingerprint fingerprint_of(const path &p) {
  hasher references, shape, rest;
  for (const auto &[version, bound] : p.bindings) {
    if (bound.is_constant())
      shape.add(version, bound.number);
    else if (p[bound.base].has_history())
      references.add(version);
    rest.add(version, bound.base, bound.number);
  }
  for (const symbol &it : p.symbols) {
    if (it.has_history())
      references.add(it.held, it.spare, it.dead, it.floating, it.operand,
                     site_of(it.retained ? it.retained : it.produced));
    rest.add(it.values.low, it.values.high, it.values.contains(0), it.operand, it.source, it.owner,
             it.shared, it.escaped, it.has_history(), it.releases_entries, it.shares_items,
             it.was_sunk, it.constant && DECL_P(it.constant) ? DECL_UID(it.constant) : 0);
  }
  for (const fact &known : p.facts) {
    rest.add(known.operation, known.writer != nullptr);
    for (const value part : {known.left, known.right, known.result})
      rest.add(part);
  }
  shape.add(references.result());
  rest.add(shape.result());
  return {references.result(), shape.result(), rest.result()};
}

} // namespace rcopt::check
