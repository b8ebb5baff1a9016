// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/plan.h"

#include "cow/probes.h"
#include "cow/prologues.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// How often a region is rebuilt without the branches that its numbering has ruled out.
constexpr int max_prunings = 5;

// Adds to DEAD the edges of the region that are never taken. Returns whether there are any.
bool find_dead_edges(const plan &draft, std::unordered_set<edge> &dead) {
  const size_t before = dead.size();
  for (basic_block block : draft.paths->blocks())
    if (edge taken = draft.values->decided_edge(block))
      for (edge out : successors(block))
        if (out != taken && draft.paths->contains(out))
          dead.insert(out);
  return dead.size() > before;
}

// Plans the guard. Where it cannot vouch for a carried load, the region is numbered again.
void plan_guard(plan &draft, survey &function) {
  std::unordered_set<tree> uncarried;
  while (true) {
    draft.guard = gather_guard(*draft.paths, *draft.values, function);
    const size_t before = uncarried.size();
    for (const carried_load &carried : draft.values->carried_loads())
      if (!std::count(draft.guard.steps.begin(), draft.guard.steps.end(), step{carried.load}))
        uncarried.insert(carried.phi);
    if (uncarried.size() == before)
      return;
    draft.values = std::make_unique<numbering>(*draft.paths, function.memory(), uncarried);
  }
}

void note_load(plan &draft, gimple *load, const knowledge &guarded, const knowledge &known) {
  const value_id id = *draft.values->loaded_by(load);
  if (guarded.has_loaded(id))
    draft.saved.push_back({load, saved_load::source::guard});
  else if (known.has_loaded(id))
    draft.saved.push_back({load, saved_load::source::reminder});
  else if (draft.values->earlier_twin(load) && (*draft.values)[id].from_bookkeeping)
    draft.saved.push_back({load, saved_load::source::twin});
  else if (is_count_load(load))
    draft.kept_checks.push_back(load);
}

void note_branch(plan &draft, basic_block block, const knowledge &known, const survey &function) {
  if (edge taken = known.edge_from(block))
    return draft.certain.push_back(taken);
  if (ending_condition(block))
    for (edge out : successors(block))
      if (!draft.paths->contains(out) && is_rare_exit(out, *draft.paths, *draft.values, function))
        draft.rare_exits.push_back(out);
}

// Goes through the region in order, adding reminders and noting what each statement becomes.
void plan_statements(plan &draft, survey &function, const statement_set &left_to_outer_loop) {
  knowledge guarded(*draft.values);
  guarded.learn(draft.guard);
  for (basic_block block : draft.paths->blocks()) {
    knowledge known = guarded;
    for (const prologue &earlier : draft.reminders)
      if (draft.paths->dominates(earlier.block, block))
        known.learn(earlier);
    std::optional<prologue> reminder;
    if (draft.paths->cycle())
      reminder = gather_reminder(block, known, *draft.paths, *draft.values, left_to_outer_loop);
    if (reminder)
      draft.reminders.push_back(*reminder);
    if (reminder && !reminder->after)
      known.learn(*reminder);
    for (gimple *stmt : statements(block))
      if (reminder && stmt == reminder->after)
        known.learn(*reminder);
      else if (draft.values->loaded_by(stmt))
        note_load(draft, stmt, guarded, known);
    note_branch(draft, block, known, function);
  }
}

} // namespace

unsigned plan::saved_checks(saved_load::source from) const {
  return std::count_if(saved.begin(), saved.end(), [&](const saved_load &entry) {
    return entry.from == from && is_count_load(entry.load);
  });
}

unsigned plan::saved_checks() const {
  return std::count_if(saved.begin(), saved.end(),
                       [](const saved_load &entry) { return is_count_load(entry.load); });
}

int plan::size() const {
  int total = 0;
  for (basic_block block : paths->blocks())
    for (gimple *stmt : statements(block))
      total += weigh(stmt, eni_size_weights);
  for (const saved_load &entry : saved)
    total -= estimate_num_insns(entry.load, &eni_size_weights);
  for (edge taken : certain)
    total -= estimate_num_insns(ending_condition(taken->src), &eni_size_weights);
  return total;
}

double plan::share_saved() const {
  const auto frequency = [&](basic_block block) {
    return block->count.to_sreal_scale(paths->entry()->count).to_double();
  };
  double total = 0;
  for (basic_block block : paths->blocks())
    for (gimple *stmt : statements(block))
      total += frequency(block) * weigh(stmt, eni_time_weights);
  double spared = 0;
  for (const saved_load &entry : saved)
    if (is_count_load(entry.load))
      spared += frequency(gimple_bb(entry.load)) * check_cost;
  return total > 0 ? spared / total : 1;
}

std::optional<plan> make_plan(const region_maker &make, survey &function,
                              const statement_set &left_to_outer_loop) {
  plan draft;
  std::unordered_set<edge> dead;
  int prunings = 0;
  do {
    std::optional<region> paths =
        make([&](edge path) { return function.is_usable(path) && !dead.count(path); });
    if (!paths)
      return std::nullopt;
    draft.paths = std::make_unique<region>(std::move(*paths));
    draft.values =
        std::make_unique<numbering>(*draft.paths, function.memory(), std::unordered_set<tree>());
  } while (prunings++ < max_prunings && find_dead_edges(draft, dead));
  if (draft.paths->cycle())
    plan_guard(draft, function);
  plan_statements(draft, function, left_to_outer_loop);
  return draft;
}

} // namespace rcopt::cow
