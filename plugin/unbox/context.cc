// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/context.h"

#include "analysis/callees.h"
#include "analysis/markers.h"
#include "analysis/summaries.h"
#include "support/ranges.h"

namespace rcopt::unbox {
namespace {

// How deep calls of the program's own functions are followed.
constexpr int max_call_depth = 8;

bool leaves_library(gimple *stmt, const model::box_family &family, int depth);

bool body_leaves_library(cgraph_node *node, const model::box_family &family, int depth) {
  static std::map<std::pair<unsigned, unsigned>, bool> known;
  // A recursive call finds the cautious answer.
  const auto [entry, is_new] = known.try_emplace({DECL_UID(node->decl), family.index}, true);
  if (!is_new || depth == max_call_depth)
    return entry->second;
  const std::vector<gcall *> all = calls(summarised_body(node));
  const auto leaves = [&](gcall *call) { return leaves_library(call, family, depth + 1); };
  return entry->second = std::any_of(all.begin(), all.end(), leaves);
}

// Whether STMT may run code other than the calls that the model of FAMILY vouches for.
bool leaves_library(gimple *stmt, const model::box_family &family, int depth) {
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call || is_fence(call) || as_marker(call) || recognise_primitive(call) || !is_barrier(call))
    return false;
  if (cgraph_node *callee = known_callee(call))
    return body_leaves_library(callee, family, depth);
  return !is_library_call(call, family);
}

} // namespace

bool is_library_call(gimple *stmt, const model::box_family &family) {
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call || !family.context || known_callee(call))
    return false;
  const bool *keeps = family.context->keeps.find(gimple_call_fndecl(call));
  return keeps && *keeps;
}

bool may_change_context(gimple *stmt, const model::box_family &family) {
  return family.context && leaves_library(stmt, family, 0);
}

bool may_read_shared_count(gimple *stmt, const model::box_family &family) {
  return is_gimple_call(stmt) && is_barrier(stmt) &&
         !family.runs_no_code.find(gimple_call_fndecl(stmt));
}

} // namespace rcopt::unbox
