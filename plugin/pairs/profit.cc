// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/profit.h"

#include "analysis/heat.h"
#include "scalarise/body-pass.h"

namespace rcopt {
namespace {

using action = pending_step::action;

int operations_in(const pending_state &state) {
  int operations = state.owes_release;
  for (const auto &[target, range] : state.retains)
    operations += range.high;
  return operations;
}

int growth_of(const pending_step &step) {
  switch (step.what) {
  case action::skip_retain:
  case action::cancel_release:
    return -1;
  case action::skip_retain_unless_guard:
    return 1 + (step.event->may_notify() ? operations_in(step.before) : 0);
  case action::try_cancel_release:
    return operations_in(step.before) - step.before.on(step.event->target).high +
           2 * step.may_postpone;
  case action::settle:
  case action::settle_if_guard:
    return operations_in(step.before);
  }
  gcc_unreachable();
}

bool may_cancel(const pending_step &step) {
  return step.what == action::cancel_release ||
         (step.what == action::try_cancel_release && step.before.on(step.event->target).high > 0);
}

} // namespace

int gain_at(const gimple *place, const primitive &what) {
  return weight_of(place) * (what.family->cheap ? 1 : gain_per_pair);
}

int gain_of_removing(const gimple *operation) {
  return gain_at(operation, *as_marker(operation)->what);
}

bool plan_profit::pays() const {
  return gain > 0 && growth <= gain;
}

bool plan_profit::is_better_than(const plan_profit &other) const {
  return std::pair(gain, other.loss) > std::pair(other.gain, loss);
}

plan_profit profit_of(const count_events &events, const pending_plan &plan) {
  plan_profit profit;
  for (const pending_step &step : plan.steps) {
    profit.growth += growth_of(step);
    if (step.what == action::skip_retain || step.what == action::skip_retain_unless_guard)
      profit.skipped_retains.push_back(step.event);
    if (!events.is_hot(gimple_bb(step.event->stmt)))
      continue;
    if (step.what == action::settle)
      profit.loss += operations_in(step.before) * weight_of(step.event->stmt);
    if (may_cancel(step))
      profit.gain += gain_of_removing(step.event->stmt);
  }
  for (const pending_transfer &transfer : plan.transfers) {
    profit.growth += operations_in(transfer.leftover);
    if (events.is_hot(transfer.path->dest))
      profit.loss += operations_in(transfer.leftover) * weight_of(transfer.path->dest);
  }
  return profit;
}

} // namespace rcopt
