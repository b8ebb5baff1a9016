// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/pending-retains.h"

#include "analysis/identity.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using action = pending_step::action;
using event_kind = count_event::kind;

// How often the demand is computed again from what the forward pass found. Any round's plan is
// right.
constexpr int max_rounds = 8;

bool is_phi_of(const reference &target, basic_block block) {
  const gimple *definition = SSA_NAME_DEF_STMT(target.name);
  return is_a<const gphi *>(definition) && gimple_bb(definition) == block;
}

// What STATE becomes if it may or may not have been settled.
void allow_settled(pending_state &state) {
  for (auto &[target, range] : state.retains)
    range.low = 0;
}

// Widens STATE to cover OTHER, and returns whether that changed it.
bool widen(pending_state &state, const pending_state &other, const demand_map &wanted) {
  bool changed = other.owes_release && !state.owes_release;
  state.owes_release |= other.owes_release;
  for (const auto &[target, ignored] : wanted) {
    if (other.nulls.count(target))
      continue;
    const bool was_null = state.nulls.erase(target);
    const pending_range old = state.on(target);
    pending_range range = other.on(target);
    if (!was_null)
      range = {std::min(range.low, old.low), std::max(range.high, old.high)};
    state.set(target, range);
    changed |= was_null || !(range == old);
  }
  return changed;
}

// Gives TARGET up to LIMIT of the retains that the transfer has left over.
void claim(pending_transfer &transfer, const reference &target, int limit, source_kind kind) {
  const reference source = {source_of(target.name, transfer.path, kind), target.counter};
  const pending_range offer = source.name ? transfer.leftover.on(source) : pending_range();
  const pending_range held = transfer.arriving.on(target);
  const int room = limit - held.high;
  if (offer.high == 0 || room == 0)
    return;
  transfer.moves.push_back({source, target, room});
  transfer.arriving.set(
      target, {held.low + std::min(offer.low, room), held.high + std::min(offer.high, room)});
  transfer.leftover.set(source, {std::max(offer.low - room, 0), std::max(offer.high - room, 0)});
}

bool is_null_after(const reference &target, edge path, const pending_state &before) {
  tree source = value_before(target.name, path);
  return is_null_on(source, path) ||
         (TREE_CODE(source) == SSA_NAME && before.nulls.count({source, target.counter}));
}

pending_transfer transfer_along(edge path, const pending_state &before, const demand_map &wanted) {
  pending_transfer transfer = {path, before, {}, {}, {}, {}};
  for (const auto &[target, range] : before.retains)
    if (!is_null_on(target.name, path))
      transfer.leftover.set(target, range);
  for (const auto &[target, need] : wanted)
    if (is_null_after(target, path, before))
      transfer.arriving.nulls.insert(target);
  for (const source_kind kind : {source_kind::same, source_kind::equal})
    // A PHI takes over the reference of its argument, so it has the first claim.
    for (const bool phis : {true, false})
      for (const auto &[target, need] : wanted)
        if (is_phi_of(target, path->dest) == phis && !transfer.arriving.nulls.count(target))
          claim(transfer, target, need.releases, kind);
  (transfer.arriving.retains.empty() ? transfer.leftover : transfer.arriving).owes_release =
      before.owes_release;
  return transfer;
}

// One forward pass to its fixed point, under a given demand.
class forward_solver {
public:
  forward_solver(const count_events &events, const release_demand &wanted,
                 const primitive *postponable)
      : m_events(events), m_wanted(wanted), m_postponable(postponable),
        m_at_start(events.block_slots()) {}

  pending_plan run() {
    m_at_start[m_events.order().front()->index].emplace();
    do {
      m_changed = false;
      m_plan = {};
      for (basic_block block : m_events.order())
        if (m_at_start[block->index])
          visit(block);
    } while (m_changed);
    return std::move(m_plan);
  }

  const std::optional<pending_state> &at_start(basic_block block) const {
    return m_at_start[block->index];
  }

private:
  void visit(basic_block block) {
    pending_state state = *m_at_start[block->index];
    bool last_was_cancelled = false;
    for (const count_event &event : m_events.in(block)) {
      std::optional<pending_step> step = step_for(event, state);
      last_was_cancelled = step && step->what == action::cancel_release;
      if (step) {
        state = step->after;
        m_plan.steps.push_back(std::move(*step));
      }
    }
    for (edge path : successors(block)) {
      const count_event *release = m_events.release_that_ends_on(path);
      if (!release)
        follow(path, state);
      else if (!last_was_cancelled && !state.nulls.count(release->target))
        follow(path, {});
    }
  }

  void follow(edge path, const pending_state &state) {
    const demand_map &wanted = m_wanted.at_start[path->dest->index];
    pending_transfer transfer = transfer_along(path, state, wanted);
    std::optional<pending_state> &merged = m_at_start[path->dest->index];
    m_changed |= !merged || widen(*merged, transfer.arriving, wanted);
    if (!merged)
      merged = transfer.arriving;
    transfer.after = *merged;
    if (!transfer.before.is_settled() || !transfer.after.is_settled())
      m_plan.transfers.push_back(std::move(transfer));
  }

  std::optional<pending_step> step_for(const count_event &event, const pending_state &state) const {
    const bool is_operation = event.what == event_kind::retain || event.what == event_kind::release;
    if (is_operation && state.nulls.count(event.target))
      return std::nullopt;
    if (event.what == event_kind::retain)
      return retain_step(event, state);
    if (event.what == event_kind::release)
      return release_step(event, state);
    return settle_step(event, state);
  }

  static pending_step settle_step(const count_event &event, const pending_state &state) {
    return {action::settle, &event, state, {{}, state.nulls, false}};
  }

  std::optional<pending_step> retain_step(const count_event &event,
                                          const pending_state &state) const {
    const bool skip = m_wanted.wanted_retains.count(event.stmt);
    // A retain that is already pending has passed the guard, and nothing has happened since.
    const bool guarded = event.guarded && state.on(event.target).low == 0;
    if (!skip && !(guarded && event.may_notify()))
      return std::nullopt;
    pending_step step = {action::settle_if_guard, &event, state, state};
    if (guarded && event.may_notify())
      allow_settled(step.after);
    if (skip) {
      const pending_range range = step.after.on(event.target);
      step.what = guarded ? action::skip_retain_unless_guard : action::skip_retain;
      step.after.set(event.target, {range.low + !guarded, range.high + 1});
    }
    return step;
  }

  pending_step release_step(const count_event &event, const pending_state &state) const {
    const pending_range range = state.on(event.target);
    pending_step step = {action::cancel_release, &event, state, state};
    step.after.set(event.target, {std::max(range.low - 1, 0), std::max(range.high - 1, 0)});
    if (range.low == 0) {
      step.what = action::try_cancel_release;
      step.may_postpone = event.operation == m_postponable && !step.after.retains.empty();
      step.after.owes_release |= step.may_postpone;
      allow_settled(step.after);
      if (range.high == 0 && !step.may_postpone)
        return settle_step(event, state);
    }
    step.after.owes_release &= !step.after.retains.empty();
    return step;
  }

  const count_events &m_events;
  const release_demand &m_wanted;
  const primitive *m_postponable;
  std::vector<std::optional<pending_state>> m_at_start;
  pending_plan m_plan;
  bool m_changed = false;
};

// One variable holds the postponed release, so it serves one primitive: the first that can use it.
const primitive *choose_postponable(const count_events &events) {
  for (basic_block block : events.order())
    for (const count_event &event : events.in(block))
      if (event.what == event_kind::release && events.is_hot(block) &&
          event.operation->operation == model::count_operation::release &&
          event.operation->family->can_postpone() && as_marker(event.stmt)->offset == 0)
        return event.operation;
  return nullptr;
}

// Alternates the two directions, so that the demand learns which releases find nothing to cancel.
class planner {
public:
  planner(const count_events &events, pending_mode mode)
      : m_events(events), m_exact(mode == pending_mode::exact),
        m_postponable(mode == pending_mode::postponing ? choose_postponable(events) : nullptr) {
    m_rules.blocks = [this](const count_event &event) { return blocks(event); };
    m_rules.can_skip = [this](const count_event &event, const demand &wanted) {
      return wanted.hot && !(m_exact && event.guarded);
    };
  }

  pending_plan run() {
    for (int round = 1;; round++) {
      const release_demand wanted = compute_release_demand(m_events, m_rules);
      if (wanted.wanted_retains.empty())
        return {};
      forward_solver solver(m_events, wanted, m_postponable);
      pending_plan plan = solver.run();
      const bool found_barriers = note_unmatched_releases(plan);
      const bool lowered_limits = m_exact && narrow_ranges(solver);
      if (!found_barriers && !lowered_limits)
        return plan;
      if (round == max_rounds)
        return m_exact && lowered_limits ? pending_plan() : plan;
    }
  }

private:
  bool blocks(const count_event &event) const {
    if (event.what == event_kind::retain)
      return m_exact && event.may_notify();
    return event.what != event_kind::release || m_unmatched.count(event.stmt);
  }

  bool note_unmatched_releases(const pending_plan &plan) {
    const size_t before = m_unmatched.size();
    for (const pending_step &step : plan.steps)
      if (step.event->what == event_kind::release &&
          (step.what == action::settle || (m_exact && step.what == action::try_cancel_release)))
        m_unmatched.insert(step.event->stmt);
    return m_unmatched.size() > before;
  }

  bool narrow_ranges(const forward_solver &solver) {
    bool narrowed = false;
    for (basic_block block : m_events.order())
      if (const std::optional<pending_state> &state = solver.at_start(block))
        for (const auto &[target, range] : state->retains)
          if (!range.is_exact()) {
            m_rules.limits[block->index][target] = range.low;
            narrowed = true;
          }
    return narrowed;
  }

  const count_events &m_events;
  const bool m_exact;
  const primitive *m_postponable;
  demand_rules m_rules;
  std::unordered_set<const gimple *> m_unmatched;
};

} // namespace

pending_range pending_state::on(const reference &target) const {
  const auto entry = retains.find(target);
  return entry == retains.end() ? pending_range() : entry->second;
}

void pending_state::set(const reference &target, pending_range range) {
  if (range.high == 0)
    retains.erase(target);
  else
    retains[target] = range;
}

pending_plan plan_pending_retains(const count_events &events, pending_mode mode) {
  return planner(events, mode).run();
}

bool drops_only_own_references(function *fn) {
  const count_events events(fn);
  const demand_rules rules = {
      [](const count_event &) { return false; },
      [](const count_event &event, const demand &) { return !event.guarded; },
      {}};
  const release_demand wanted = compute_release_demand(events, rules);
  const pending_plan plan = forward_solver(events, wanted, nullptr).run();
  return std::all_of(plan.steps.begin(), plan.steps.end(), [](const pending_step &step) {
    return step.what == action::skip_retain || step.what == action::cancel_release ||
           step.event->what == event_kind::exit;
  });
}

} // namespace rcopt
