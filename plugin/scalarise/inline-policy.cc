// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/inline-policy.h"

#include "model/counted.h"
#include "model/cow.h"
#include "scalarise/inlining.h"

namespace rcopt {
namespace {

// The most statements in a callee that is inlined.
constexpr int max_size_with_ingredients = 150;
constexpr int max_size_with_handle = 50;
constexpr int max_size_otherwise = 12;
// How much scalarising is expected to shrink a body, at best.
constexpr int shrink_factor = 2;
// A caller may grow by a fixed number of statements, and by a multiple of its size.
constexpr int base_growth = 1000;
constexpr int growth_factor = 8;

bool holds_handle(tree type) {
  static std::unordered_map<unsigned, bool> cache;
  if (TREE_CODE(type) != RECORD_TYPE)
    return false;
  if (const auto known = cache.find(TYPE_UID(type)); known != cache.end())
    return known->second;
  bool holds = model::is_handle_type(type);
  for (tree field = TYPE_FIELDS(type); field && !holds; field = DECL_CHAIN(field))
    holds = TREE_CODE(field) == FIELD_DECL && holds_handle(TREE_TYPE(field));
  return cache[TYPE_UID(type)] = holds;
}

bool points_to_handle(tree decl) {
  return POINTER_TYPE_P(TREE_TYPE(decl)) && holds_handle(TREE_TYPE(TREE_TYPE(decl)));
}

int size_limit(cgraph_node *node, bool has_ingredients) {
  if (has_ingredients)
    return max_size_with_ingredients;
  for (tree parameter = DECL_ARGUMENTS(node->decl); parameter; parameter = DECL_CHAIN(parameter))
    if (points_to_handle(parameter))
      return max_size_with_handle;
  return points_to_handle(DECL_RESULT(node->decl)) ? max_size_with_handle : max_size_otherwise;
}

} // namespace

bool is_opaque_to_scalariser(cgraph_node *node) {
  return !model::count_functions_of(node->decl).empty() || model::is_cow_check(node->decl);
}

bool may_shrink_to_inline(cgraph_node *node, bool has_ingredients) {
  return !DECL_UNINLINABLE(node->decl) && size_of(DECL_STRUCT_FUNCTION(node->decl)) <=
                                              shrink_factor * size_limit(node, has_ingredients);
}

inline_budget::inline_budget(int caller_size) : m_left(base_growth + growth_factor * caller_size) {}

bool inline_budget::admits(cgraph_node *callee, int size, bool has_ingredients) {
  if (size > size_limit(callee, has_ingredients) || size > m_left)
    return false;
  m_left -= size;
  return true;
}

} // namespace rcopt
