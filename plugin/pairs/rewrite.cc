// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/rewrite.h"

#include "pairs/fast-path.h"
#include "pairs/guards.h"
#include "scalarise/cleanup.h"
#include "support/passes.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using action = pending_step::action;

tree number(int value) {
  return build_int_cst(integer_type_node, value);
}

// A null FIRST counts as zero.
tree combine(emitter &code, tree_code operation, tree first, tree second) {
  gimple_seq sequence = nullptr;
  tree result = gimple_build(&sequence, UNKNOWN_LOCATION, operation, integer_type_node,
                             first ? first : number(0), second);
  code.add_all(sequence);
  return result;
}

// The number of retains that are pending on each name, as a constant or an SSA name.
using tally = std::map<reference, tree>;

class rewriter {
public:
  rewriter(const count_events &events, bool asserting) : m_events(events), m_asserting(asserting) {}

  void run(const pending_plan &plan) {
    for (const pending_step &step : plan.steps)
      if (step.may_postpone && !m_postponed)
        declare_postponed(step.event->operation);
    // Edges come first: the code after a statement that ends its block goes in front of theirs.
    for (const pending_transfer &transfer : plan.transfers)
      rewrite_edge(transfer);
    for (const pending_step &step : plan.steps)
      rewrite_step(step);
    finish_edits();
    std::unordered_set<tree> variables;
    for (const auto &[target, variable] : m_variables)
      variables.insert(variable);
    if (!variables.empty() && !m_asserting) {
      propagate_values();
      separate_fast_paths(variables);
    }
  }

private:
  void declare_postponed(const primitive *release) {
    m_postponed_release = release;
    m_postponed = create_tmp_reg(ptr_type_node, "postponed");
    emitter::at_entry().assign(m_postponed, null_pointer_node);
  }

  // Holds the number for TARGET wherever its range is not exact.
  tree variable_for(const reference &target) {
    tree &variable = m_variables[target];
    if (!variable)
      variable = keep_alive(create_tmp_reg(integer_type_node, "pending"));
    return variable;
  }

  tally read(emitter &code, const pending_state &state) {
    tally numbers;
    for (const auto &[target, range] : state.retains)
      numbers[target] = range.is_exact() ? number(range.low) : code.load(variable_for(target));
    return numbers;
  }

  void write(emitter &code, const pending_state &state, const tally &numbers) {
    for (const auto &[target, range] : state.retains)
      if (!range.is_exact())
        code.assign(variable_for(target), numbers.count(target) ? numbers.at(target) : number(0));
  }

  // Goes from the state before STEP to the one after it, by adding CHANGE to its target.
  void advance(emitter &code, const pending_step &step, int change) {
    tally numbers = read(code, step.before);
    tree &own = numbers[step.event->target];
    own = combine(code, PLUS_EXPR, own, number(change));
    write(code, step.after, numbers);
    if (step.before.owes_release && !step.after.owes_release)
      repay(code);
  }

  // Performs the pending retains, then the postponed release.
  void perform(emitter &code, const pending_state &state, const tally &numbers) {
    if (m_asserting)
      return;
    for (const auto &[target, range] : state.retains)
      for (int done = 0; done < range.high; done++) {
        gcall *retain = build_marker(m_events.retain_of(target));
        if (done < range.low)
          code.add(retain);
        else
          code.branch(code.compare(GT_EXPR, numbers.at(target), number(done))).taken.add(retain);
      }
    if (state.owes_release)
      repay(code);
  }

  void repay(emitter &code) {
    code.add(build_marker({m_postponed_release, code.load(m_postponed), 0, true}));
    code.assign(m_postponed, null_pointer_node);
  }

  // Performs all of STATE on the way to the statement of STEP.
  void settle(emitter &code, const pending_state &state, const pending_step &step) {
    perform(code, state, read(code, state));
    write(code, step.after, {});
  }

  void rewrite_edge(const pending_transfer &transfer) {
    const auto is_inexact = [](const auto &entry) { return !entry.second.is_exact(); };
    if (transfer.leftover.is_settled() &&
        std::none_of(transfer.after.retains.begin(), transfer.after.retains.end(), is_inexact))
      return;
    const gimple *last = last_statement(transfer.path->src);
    emitter code = emitter::on_edge(transfer.path, last ? gimple_location(last) : UNKNOWN_LOCATION);
    tally left = read(code, transfer.before);
    tally arriving;
    for (const pending_transfer::move &move : transfer.moves) {
      tree taken = combine(code, MIN_EXPR, left[move.from], number(move.limit));
      left[move.from] = combine(code, MINUS_EXPR, left[move.from], taken);
      arriving[move.to] = combine(code, PLUS_EXPR, arriving[move.to], taken);
    }
    for (const reference &null : transfer.arriving.nulls)
      arriving[null] = number(transfer.after.on(null).high);
    perform(code, transfer.leftover, left);
    write(code, transfer.after, arriving);
  }

  void rewrite_step(const pending_step &step) {
    switch (step.what) {
    case action::settle:
    case action::settle_if_guard:
      if (!step.before.is_settled())
        settle_before(step);
      return;
    case action::skip_retain:
    case action::cancel_release:
      return remove_operation(step);
    case action::skip_retain_unless_guard:
      return guard_retain(step);
    case action::try_cancel_release:
      return guard_release(step);
    }
  }

  void settle_before(const pending_step &step) {
    emitter code = emitter::before(step.event->stmt);
    if (step.what == action::settle_if_guard) {
      const emitter in_front = emitter::before(step.event->stmt);
      emitter usual = if_plain_retain(code, as_a<gcall *>(step.event->stmt), false);
      advance(usual, step, 0);
      usual.jump_to(in_front);
    }
    settle(code, step.before, step);
  }

  void remove_operation(const pending_step &step) {
    auto *stmt = as_a<gcall *>(step.event->stmt);
    const bool is_retain = step.what == action::skip_retain;
    emitter code = emitter::before(stmt);
    advance(code, step, is_retain ? 1 : -1);
    if (!m_asserting)
      remove_marker(stmt);
    else if (!is_retain)
      assert_not_last(code, *as_marker(stmt));
  }

  // Leads ARM past the statement of AROUND, or in front of it if every operation is to stay.
  void bypass(detour &around, emitter &arm, const emitter &in_front) const {
    if (m_asserting)
      arm.jump_to(in_front);
    else
      around.skip_from(arm, boolean_true_node);
  }

  void guard_retain(const pending_step &step) {
    auto *stmt = as_a<gcall *>(step.event->stmt);
    const bool dereferenced = is_dereferenced_next(stmt);
    detour around(stmt);
    const emitter in_front = emitter::before(stmt);
    emitter usual = if_plain_retain(around.head(), stmt, dereferenced);
    advance(usual, step, 1);
    bypass(around, usual, in_front);
    if (step.event->may_notify())
      settle(around.head(), step.before, step);
    else
      advance(around.head(), step, 0);
  }

  void guard_release(const pending_step &step) {
    auto *stmt = as_a<gcall *>(step.event->stmt);
    const marker release = *as_marker(stmt);
    const reference &target = step.event->target;
    detour around(stmt);
    const emitter in_front = emitter::before(stmt);
    emitter &code = around.head();
    if (step.before.on(target).high > 0) {
      tree pending = code.compare(GT_EXPR, code.load(variable_for(target)), number(0));
      emitter cancelled = code.branch(pending, odds::likely).taken;
      advance(cancelled, step, -1);
      if (m_asserting)
        assert_not_last(cancelled, release);
      bypass(around, cancelled, in_front);
    }
    if (step.may_postpone) {
      tree is_first = code.compare(EQ_EXPR, code.load(m_postponed), null_pointer_node);
      emitter first = code.branch(is_first, odds::likely).taken;
      emitter postponed = if_not_last(first, release);
      postponed.assign(m_postponed, emit_operand(postponed, release));
      advance(postponed, step, 0);
      bypass(around, postponed, in_front);
    }
    pending_state others = step.before;
    others.set(target, {});
    settle(code, others, step);
  }

  const count_events &m_events;
  const bool m_asserting;
  std::map<reference, tree> m_variables;
  tree m_postponed = NULL_TREE;
  const primitive *m_postponed_release = nullptr;
};

} // namespace

void apply_plan(const count_events &events, const pending_plan &plan) {
  rewriter(events, false).run(plan);
}

void assert_plan(const count_events &events, const pending_plan &plan) {
  rewriter(events, true).run(plan);
}

} // namespace rcopt
