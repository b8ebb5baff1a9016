// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/pass.h"

#include "analysis/summaries.h"
#include "pairs/borrowing.h"
#include "pairs/covering.h"
#include "pairs/explain.h"
#include "pairs/forwarding.h"
#include "pairs/guards.h"
#include "pairs/idle-detach.h"
#include "pairs/lifting.h"
#include "pairs/profit.h"
#include "pairs/rewrite.h"
#include "scalarise/cleanup.h"
#include "scalarise/lowering.h"
#include "scalarise/marking.h"
#include "scalarise/mirror.h"
#include "support/options.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"
#include "pairs/speculation.h"

namespace rcopt {
namespace {

// Removing a pair lets GCC forward more loads, which may bring more pairs to light.
constexpr int max_simplify_rounds = 4;
constexpr int max_threading_rounds = 2;

// The low half of the ingredients says which families are retained, the high half which are
// released.
constexpr unsigned family_bits = 32;

// Empty if the plan does not pay.
struct proposal {
  pending_plan plan;
  plan_profit profit;
};

// What PLAN leaves to run time, as the end of a remark.
const char *run_time_part_of(const pending_plan &plan) {
  const char *text = "";
  for (const pending_step &step : plan.steps)
    if (step.may_postpone)
      return "; a release that is not the last may wait";
    else if (step.what == pending_step::action::try_cancel_release)
      text = "; a flag restores it on the paths that need it";
  return text;
}

proposal propose(const count_events &events, pending_mode mode) {
  pending_plan plan = plan_pending_retains(events, mode);
  plan_profit profit = profit_of(events, plan);
  return profit.pays() ? proposal{std::move(plan), std::move(profit)} : proposal();
}

// The better of the plans that need variables. Nothing follows it, so it says what it leaves.
proposal propose_last(const count_events &events) {
  proposal best = propose(events, pending_mode::flagged);
  if (!options().verify)
    if (proposal other = propose(events, pending_mode::postponing);
        other.profit.is_better_than(best.profit))
      best = std::move(other);
  explain_kept_pairs(events, best.profit.skipped_retains);
  return best;
}

// Returns the gain, which is zero if nothing was done.
int carry_out(const count_events &events, const proposal &chosen) {
  const std::vector<const count_event *> &retains = chosen.profit.skipped_retains;
  if (retains.empty() ||
      !may_transform(
          retains.front()->stmt,
          format("remove the retain/release pairs that start here and at %zu other places",
                 retains.size() - 1)))
    return 0;
  const char *run_time_part = run_time_part_of(chosen.plan);
  for (const count_event *retain : retains)
    remark_optimized(retain->stmt, format("removed a retain/release pair (%s)%s",
                                          retain->operation->family->name.c_str(), run_time_part));
  (options().verify ? assert_plan : apply_plan)(events, chosen.plan);
  return chosen.profit.gain;
}

// The gain of removing the covered operations SPARE, which is that of their hot retains.
int gain_of(const count_events &events, const std::vector<const count_event *> &spare) {
  int gain = 0;
  for (const count_event *event : spare)
    if (event->what == count_event::kind::retain && events.is_hot(gimple_bb(event->stmt)))
      gain += gain_of_removing(event->stmt);
  return gain;
}

void remove_covered(const count_event &event) {
  auto *stmt = as_a<gcall *>(event.stmt);
  if (event.what == count_event::kind::retain)
    remark_optimized(stmt,
                     format("removed a retain/release pair (%s) that another reference covers",
                            event.operation->family->name.c_str()));
  if (!options().verify)
    remove_marker(stmt);
  else if (event.what == count_event::kind::release) {
    emitter code = emitter::before(stmt);
    assert_not_last(code, *as_marker(stmt));
  }
}

void remove_covered_pairs() {
  const count_events events(cfun);
  const auto groups = find_covered_operations(events);
  for (const std::vector<const count_event *> &spare : groups)
    if (may_transform(spare.front()->stmt, "remove the pairs that another reference covers"))
      for (const count_event *event : spare)
        remove_covered(*event);
  if (!groups.empty())
    finish_edits();
}

int estimate_last_changes() {
  const count_events events(cfun);
  int gain = propose_last(events).profit.gain;
  for (const std::vector<const count_event *> &spare : find_covered_operations(events))
    gain += gain_of(events, spare);
  for (const lift &candidate : find_lifts(events))
    gain += candidate.gain();
  return gain;
}

int make_last_changes() {
  remove_covered_pairs();
  const count_events events(cfun);
  carry_out(events, propose_last(events));
  if (!options().verify)
    apply_lifts(find_lifts(count_events(cfun)));
  return 0;
}

bool has_retain_and_release() {
  bool retains = false, releases = false;
  for (gcall *call : calls(cfun))
    if (const std::optional<marker> operation = as_marker(call))
      (operation->what->is_retain() ? retains : releases) = true;
  return retains && releases;
}

void expose_values() {
  if (mirror_counted_slots())
    propagate_values();
}

// Runs WORK, if there can be a pair, while the primitives on structs are markers too.
int with_all_markers(const std::function<int()> &work) {
  if (mark_struct_primitives()) {
    mirror_counted_slots();
    propagate_values();
  }
  const int gain = has_retain_and_release() ? work() : 0;
  lower_struct_markers();
  return gain;
}

int remove_exact_pairs() {
  int total = 0;
  for (int round = 0; round < max_simplify_rounds && has_retain_and_release(); round++) {
    if (round < max_threading_rounds)
      thread_flags();
    if (options().verify)
      break;
    const count_events events(cfun);
    const int gain = carry_out(events, propose(events, pending_mode::exact));
    if (gain == 0)
      break;
    total += gain;
    scalarise_aggregates();
    expose_values();
  }
  return total;
}

class pairs final : public body_pass {
public:
  bool is_trigger(tree fndecl) const override {
    return !model::count_functions_of(fndecl).empty() || model::is_free_function(fndecl) ||
           model::family_revealed_by(fndecl);
  }

  ingredients ingredients_of(gimple *stmt) const override {
    const std::optional<marker> marked = as_marker(stmt);
    const std::optional<primitive_use> use = marked ? std::nullopt : recognise_primitive(stmt);
    if (!marked && !use)
      return 0;
    const primitive *what = marked ? marked->what : use->what;
    return ingredients(1) << (what->family->index % family_bits +
                              (what->is_retain() ? 0 : family_bits));
  }

  bool is_opportunity(ingredients found) const override { return found << family_bits; }

  bool may_gain(ingredients found) const override { return found & (found >> family_bits); }

  bool may_gain_with_callees(ingredients found, ingredients in_callees) const override {
    return (found & (in_callees >> family_bits)) || (in_callees & (found >> family_bits));
  }

  void prepare() const override {
    speculate_on_virtual_calls();
    mark_struct_primitives();
    expose_values();
  }

  int simplify() const override {
    int gain = remove_exact_pairs();
    if (const int skipped = options().verify ? 0 : skip_idle_detaches()) {
      propagate_values();
      expose_values();
      gain += skipped;
    }
    if (const int borrowed = options().verify ? 0 : call_borrowing_clones()) {
      propagate_values();
      // A recursive clone may be quiet, now that it calls itself.
      expose_values();
      refresh_summary(cgraph_node::get(cfun->decl));
      gain += borrowed + remove_exact_pairs();
    }
    lower_struct_markers();
    return gain;
  }

  int estimate() const override { return with_all_markers(estimate_last_changes); }

  void finish() const override {
    with_all_markers(make_last_changes);
    if (!options().verify)
      forward_copied_handles();
    end_speculation();
  }
};

} // namespace

const body_pass &pair_pass() {
  static const pairs instance;
  return instance;
}

} // namespace rcopt
