// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/loops.h"

#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"

namespace rcopt::cow {
namespace {

// The budget of the analysis, which is quadratic in the size of one loop.
constexpr size_t max_loop_statements = 5000;
// A copy may have this many instructions, and more for each check that it saves.
constexpr int free_copy_size = 160;
constexpr int copy_size_per_saved_check = 40;
// Unless it is small, a loop around other loops is copied only if its own checks take this much of
// its time.
constexpr int small_copy_size = 80;
constexpr double min_share_saved = 0.01;

std::vector<basic_block> body_of(const loop *cycle) {
  std::vector<basic_block> body = {cycle->header};
  std::unordered_set<basic_block> seen = {cycle->header};
  for (size_t next = 0; next < body.size(); next++)
    for (edge out : successors(body[next]))
      if (flow_bb_inside_loop_p(cycle, out->dest) && seen.insert(out->dest).second)
        body.push_back(out->dest);
  return body;
}

// The blocks of a loop in which something may disturb its checks.
struct disturbances {
  std::unordered_map<basic_block, gimple *> of_some;
  std::unordered_set<basic_block> of_all;
};

disturbances find_disturbances(const std::vector<basic_block> &body,
                               const std::vector<gimple *> &checks, survey &function) {
  disturbances found;
  for (basic_block block : body) {
    if (function.is_slow(block))
      continue;
    for (gimple *stmt : statements(block)) {
      if (!gimple_vdef(stmt) || is_count_load(stmt))
        continue;
      const size_t disturbed = std::count_if(checks.begin(), checks.end(), [&](gimple *load) {
        return function.memory().disturbs(stmt, load);
      });
      if (disturbed > 0)
        found.of_some.emplace(block, stmt);
      if (disturbed == checks.size())
        found.of_all.insert(block);
    }
  }
  return found;
}

std::string explain(gimple *obstacle) {
  const std::string line =
      format("line %d", LOCATION_LINE(user_location(gimple_location(obstacle))));
  if (is_count_load(obstacle))
    return line + " reads a count without detaching; move that out of the loop";
  if (is_a<gasm *>(obstacle) || gimple_has_volatile_ops(obstacle))
    return line +
           " has an asm or a volatile access; take a pointer to the elements before the loop";
  if (auto *call = dyn_cast<gcall *>(obstacle))
    return format("%s at %s may copy or change a container; move the call out of the loop, or use "
                  "a local container whose address is not passed on",
                  describe_callee(call).c_str(), line.c_str());
  return "the store at " + line +
         " may change a container; if it cannot, take a pointer to the elements before the loop";
}

// Names the likeliest statement that spoils the loop.
refusal blame(const std::vector<basic_block> &body, const disturbances &found,
              const survey &function) {
  gimple *worst = nullptr;
  for (basic_block block : body) {
    gimple *obstacle =
        found.of_some.count(block) ? found.of_some.at(block) : function.obstacle_in(block);
    if (obstacle && (!worst || block->count > gimple_bb(worst)->count))
      worst = obstacle;
  }
  return {worst ? explain(worst) : "each iteration checks another container, once"};
}

bool has_inner_simd_loop(const plan &design) {
  const std::vector<basic_block> &copied = design.paths->blocks();
  return std::any_of(copied.begin(), copied.end(), [&](basic_block block) {
    return block->loop_father != design.paths->cycle() && block->loop_father->simduid;
  });
}

std::optional<refusal> objection_to(const plan &design) {
  // The vectoriser sizes the private arrays of such a loop for one copy of it.
  if (has_inner_simd_loop(design))
    return refusal{"an inner 'omp simd' loop cannot be copied again"};
  if (design.size() > free_copy_size + copy_size_per_saved_check * int(design.saved_checks()))
    return refusal{"a fast copy would be too large for the checks that it saves"};
  if (design.paths->cycle()->inner && design.size() > small_copy_size &&
      design.share_saved() < min_share_saved)
    return refusal{"they take too little of its time to be worth a copy"};
  return std::nullopt;
}

} // namespace

bool is_known_cold(basic_block block) {
  return optimize_function_for_size_p(cfun) || probably_never_executed_bb_p(cfun, block) ||
         (profile_status_for_fn(cfun) == PROFILE_READ && optimize_bb_for_size_p(block));
}

gimple *anchor_of(loop *cycle) {
  const auto exit_test = [&](basic_block block) -> gimple * {
    gcond *test = ending_condition(block);
    // A failed assertion leaves the loop too.
    const bool goes_on = test && EDGE_COUNT(EDGE_SUCC(block, 0)->dest->succs) &&
                         EDGE_COUNT(EDGE_SUCC(block, 1)->dest->succs);
    return goes_on && gimple_has_location(test) && loop_exits_from_bb_p(cycle, block) ? test
                                                                                      : nullptr;
  };
  for (edge in : predecessors(cycle->header))
    if (flow_bb_inside_loop_p(cycle, in->src))
      if (gimple *test = exit_test(
              single_pred_p(in->src) && single_succ_p(in->src) ? single_pred(in->src) : in->src))
        return test;
  gimple *any = nullptr;
  for (basic_block block : body_of(cycle)) {
    if (block->loop_father == cycle && exit_test(block))
      return exit_test(block);
    if (!any)
      any = last_statement(block);
  }
  return any;
}

loop_planner::loop_planner(survey &function) : m_function(function) {
  for (gimple *load : function.checks())
    for (loop *cycle = gimple_bb(load)->loop_father; loop_outer(cycle); cycle = loop_outer(cycle))
      m_checks[cycle].push_back(load);
}

std::variant<plan, refusal> loop_planner::best_plan(loop *cycle,
                                                    const statement_set &left_to_outer_loop) {
  if (is_known_cold(cycle->header))
    return refusal{"it is cold, or optimised for size"};
  const std::vector<basic_block> body = body_of(cycle);
  size_t length = 0;
  for (basic_block block : body)
    length += m_function.is_slow(block) ? 0 : statements(block).size();
  if (length > max_loop_statements)
    return refusal{format("it has more than %zu statements; split it", max_loop_statements)};

  const disturbances found = find_disturbances(body, m_checks[cycle], m_function);
  const auto plan_without = [&](const auto &excluded) -> std::optional<plan> {
    if (m_function.is_slow(cycle->header) || excluded.count(cycle->header))
      return std::nullopt;
    const region_maker make = [&](const edge_filter &usable) {
      return region::round(cycle,
                           [&](edge path) { return usable(path) && !excluded.count(path->dest); });
    };
    return make_plan(make, m_function, left_to_outer_loop);
  };
  // A statement that disturbs only some checks stays in the copy, unless that costs a check.
  std::optional<plan> best = plan_without(found.of_some);
  if (found.of_all.size() < found.of_some.size())
    if (std::optional<plan> wider = plan_without(found.of_all);
        wider &&
        (!best || (wider->saved_checks() >= best->saved_checks() && !objection_to(*wider))))
      best = std::move(wider);
  if (!best || (best->saved_checks() == 0 && left_to_outer_loop.empty()))
    return blame(body, found, m_function);
  if (best->saved_checks() == 0)
    return refusal{};
  if (const std::optional<refusal> objection = objection_to(*best))
    return *objection;
  return std::move(*best);
}

const statement_set &loop_planner::checks_saved_by(loop *cycle) {
  const auto [entry, is_new] = m_saved.try_emplace(cycle);
  if (is_new)
    if (const auto outcome = best_plan(cycle, {}); const plan *design = std::get_if<plan>(&outcome))
      for (const saved_load &saved : design->saved)
        if (saved.from != saved_load::source::twin)
          entry->second.insert(saved.load);
  return entry->second;
}

// A reminder in a short inner loop would run on each entry. One in the outer loop runs once.
std::variant<plan, refusal> loop_planner::plan_for(loop *cycle) {
  std::variant<plan, refusal> outcome = best_plan(cycle, {});
  const plan *design = std::get_if<plan>(&outcome);
  if (!design || design->reminders.empty() || loop_depth(cycle) == 1 ||
      checks_saved_by(loop_outer(cycle)).empty())
    return outcome;
  return best_plan(cycle, checks_saved_by(loop_outer(cycle)));
}

} // namespace rcopt::cow
