// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/profit.h"

#include "analysis/callees.h"
#include "analysis/heat.h"
#include "analysis/summaries.h"
#include "scalarise/inlining.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "analysis/primitives.h"
#include "scalarise/body-pass.h"

namespace rcopt {
namespace {

constexpr int max_unknown_calls_per_opportunity = 3;

// A commit needs a unit of gain for this many statements, and for this many added ones.
constexpr int statements_per_gain = 40;
constexpr int added_statements_per_gain = 2;
constexpr int cold_statements_per_added_one = 6;
constexpr int small_size = 60;

// A callee with a body may only seem to be a barrier, for a release that scalarising would match.
bool always_reaches_unknown_code(gimple *stmt, int depth = 0) {
  constexpr int max_depth = 3;
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call || gimple_call_builtin_p(call) || recognise_primitive(call))
    return false;
  cgraph_node *callee = known_callee(call);
  if (!callee || depth == max_depth)
    return !possible_callees(call) && is_barrier(call);
  const std::vector<gimple *> start =
      statements(single_succ(ENTRY_BLOCK_PTR_FOR_FN(callee->get_fun())));
  return std::any_of(start.begin(), start.end(),
                     [&](gimple *inner) { return always_reaches_unknown_code(inner, depth + 1); });
}

} // namespace

bool is_worth_trying(function *fn, const std::function<bool(gimple *)> &is_opportunity) {
  const std::vector<bool> hot = hot_blocks(fn);
  std::map<int, std::pair<int, int>> tally_by_loop;
  gimple *first = nullptr;
  for (gimple *stmt : statements(fn)) {
    if (!hot[gimple_bb(stmt)->index])
      continue;
    auto &[opportunities, unknown_calls] = tally_by_loop[gimple_bb(stmt)->loop_father->num];
    if (is_opportunity(stmt)) {
      opportunities++;
      first = first ? first : stmt;
    } else
      unknown_calls += always_reaches_unknown_code(stmt);
  }
  for (const auto &[number, tally] : tally_by_loop)
    if (tally.first > 0 && tally.second <= tally.first * max_unknown_calls_per_opportunity)
      return true;
  if (first)
    remark_missed(first,
                  "left the function alone, since calls of unknown code take most of its time");
  return false;
}

bool is_worth_committing(int gain, int added, int fallback_size) {
  added += fallback_size / cold_statements_per_added_one;
  // A small function may be some other file's inner loop.
  if (size_of(cfun) <= small_size && gain >= gain_per_pair)
    return true;
  return gain > 0 && gain * statements_per_gain >= size_of(cfun) &&
         gain * added_statements_per_gain >= added;
}

} // namespace rcopt
