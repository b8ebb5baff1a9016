// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/inline-policy.h"

#include "analysis/heat.h"
#include "analysis/markers.h"
#include "analysis/summaries.h"
#include "model/counted.h"
#include "model/cow.h"
#include "model/detach.h"
#include "scalarise/inlining.h"
#include "support/ranges.h"
#include "analysis/pending-retains.h"
#include "model/harmless.h"

namespace rcopt {
namespace {

// The most statements in a callee that is inlined, by `call_site`.
using size_limits = std::array<int, 3>;
constexpr size_limits for_any = {6, 12, 12};
constexpr size_limits for_handle_wrapper = {16, 24, 40};
constexpr size_limits for_rare_barrier = {0, 40, 60};
constexpr size_limits for_only_operations = {24, 40, 150};
// About the largest callees that GCC itself inlines.
constexpr int gcc_limit = 15;
constexpr int gcc_limit_if_declared_inline = 70;

// How much scalarising is expected to shrink a body, at best.
constexpr int shrink_factor = 2;
// A caller may grow by a fixed number of statements, and by a multiple of its size.
constexpr int base_growth = 1000;
constexpr int growth_factor = 8;

bool points_to_handle(tree decl) {
  return POINTER_TYPE_P(TREE_TYPE(decl)) && model::holds_handle(TREE_TYPE(TREE_TYPE(decl)));
}

bool takes_handle(tree fndecl) {
  for (tree parameter = DECL_ARGUMENTS(fndecl); parameter; parameter = DECL_CHAIN(parameter))
    if (points_to_handle(parameter))
      return true;
  return points_to_handle(DECL_RESULT(fndecl));
}

int cold_size_of(function *body) {
  const std::vector<bool> hot = hot_blocks(body);
  int size = 0;
  for (basic_block block : blocks(body))
    size += hot[block->index] ? 0 : size_of(block);
  return size;
}

enum class barriers { none, on_some_paths, on_all_paths };

// Looks at the hot paths only, and passes over what the pair pass may remove.
barriers barriers_in(function *body) {
  const std::vector<bool> hot = hot_blocks(body);
  std::vector<bool> passable(hot.size());
  passable[ENTRY_BLOCK] = true;
  const auto comes_freely = [&](basic_block block) {
    const std::vector<edge> paths = predecessors(block);
    return std::any_of(paths.begin(), paths.end(),
                       [&](edge in) { return passable[in->src->index]; });
  };
  bool found = false;
  for (basic_block block : reverse_postorder(body)) {
    const std::vector<gimple *> all =
        hot[block->index] ? statements(block) : std::vector<gimple *>();
    const bool blocked = std::any_of(all.begin(), all.end(), [](gimple *stmt) {
      return !as_marker(stmt) && !recognise_primitive(stmt) && !model::is_detach(stmt) &&
             is_barrier(stmt);
    });
    found |= blocked;
    passable[block->index] = hot[block->index] && !blocked && comes_freely(block);
  }
  if (!comes_freely(EXIT_BLOCK_PTR_FOR_FN(body)))
    return barriers::on_all_paths;
  return found ? barriers::on_some_paths : barriers::none;
}

std::vector<size_limits> limits_for(function *body, bool scalarised, bool has_ingredients,
                                    int wanted_size) {
  const barriers found = scalarised ? barriers_in(body) : barriers::none;

  // A loop gains as much where it is. Only a pair around its function could be new.
  if (has_loop(body) && scalarised && wanted_size == 0 && !takes_handle(body->decl) &&
      (found == barriers::on_all_paths || drops_only_own_references(body)))
    return {for_any};
  const bool concerns_handles = has_ingredients || takes_handle(body->decl);
  std::vector<size_limits> limits = {for_any};
  if (concerns_handles && (has_ingredients || found != barriers::on_all_paths))
    limits.push_back(for_handle_wrapper);
  if (concerns_handles && (found == barriers::on_some_paths || !scalarised))
    limits.push_back(for_rare_barrier);
  if (has_ingredients && found == barriers::none)
    limits.push_back(for_only_operations);
  limits.push_back({wanted_size / 10, wanted_size / 3, wanted_size});
  return limits;
}

} // namespace

bool is_opaque_to_scalariser(cgraph_node *node) {
  // This is the library's own source, whose other files call the function as it is.
  const bool is_library_function = !DECL_DECLARED_INLINE_P(node->decl) && TREE_PUBLIC(node->decl) &&
                                   !DECL_COMDAT(node->decl) && model::harmless_kind_of(node->decl);
  return is_library_function || !model::count_functions_of(node->decl).empty() ||
         model::is_cow_check(node->decl) || model::detach_method_of(node->decl);
}

bool has_quiet_path(function *body) {
  return barriers_in(body) != barriers::on_all_paths;
}

bool is_tiny(function *body) {
  return size_of(body) <= for_any.front();
}

call_site worst_site_to_inline(function *body, bool scalarised, bool has_ingredients,
                               int wanted_size) {
  const int size = size_of(body) / (scalarised ? 1 : shrink_factor);
  if (DECL_UNINLINABLE(body->decl) || size > std::max(wanted_size, for_only_operations.back()))
    return call_site::nowhere;
  if (size <= for_any.front())
    return call_site::cold;
  const std::vector<size_limits> limits =
      limits_for(body, scalarised, has_ingredients, wanted_size);
  // The code that destroys a container goes when its release does, so it counts for less.
  const int hot_size = scalarised && has_ingredients ? size - cold_size_of(body) * 3 / 4 : size;
  for (const call_site site : {call_site::cold, call_site::hot, call_site::in_loop})
    for (const size_limits &limit : limits)
      if ((site == call_site::cold ? size : hot_size) <= limit[static_cast<size_t>(site)])
        return site;
  return call_site::nowhere;
}

bool gcc_would_inline(cgraph_node *callee, int size) {
  const bool has_one_caller = callee->local_p() && callee->callers && !callee->callers->next_caller;
  return has_one_caller ||
         size <= (DECL_DECLARED_INLINE_P(callee->decl) ? gcc_limit_if_declared_inline : gcc_limit);
}

inline_budget::inline_budget()
    : m_hot(hot_blocks(cfun)), m_left(base_growth + growth_factor * size_of(cfun)) {}

bool inline_budget::admits(const gcall *call, function *body, call_site worst) {
  const basic_block block = gimple_bb(call);
  const call_site hot_site = bb_loop_depth(block) > 0 ? call_site::in_loop : call_site::hot;
  const int size = size_of(body);
  if ((m_hot[block->index] ? hot_site : call_site::cold) < worst || size > m_left)
    return false;
  m_left -= size;
  return true;
}

} // namespace rcopt
