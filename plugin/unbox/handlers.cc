// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/handlers.h"

#include "support/ranges.h"
#include "analysis/markers.h"
#include "unbox/evaluate.h"

namespace rcopt::unbox {
namespace {

// How many blocks of a handler are followed.
constexpr int max_handler_blocks = 100;

// Forgets what KNOWN does not share with OTHER. Returns whether there was any.
bool keep_common(frame &known, const frame &other) {
  const size_t before = known.names.size();
  for (const auto &[version, content] : std::map(known.names))
    if (!other.names.count(version) || !(other.names.at(version) == content))
      known.names.erase(version);
  return known.names.size() != before;
}

} // namespace

handler_code follow_handler(edge start, tree null_name, basic_block stop) {
  handler_code code;
  std::vector<std::pair<edge, frame>> pending(1, {start, {}});
  if (null_name)
    pending[0].second.set(null_name, {null_pointer_node});

  std::unordered_map<edge, frame> seen;
  while (!pending.empty() && (code.is_complete = seen.size() < max_handler_blocks)) {
    const auto [path, before] = pending.back();
    pending.pop_back();
    code.paths.push_back(path);
    frame values = before;
    for (gphi *phi : phis(path->dest))
      values.set(gimple_phi_result(phi), before[PHI_ARG_DEF_FROM_EDGE(phi, path)]);
    if (path->dest == stop || path->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
      continue;
    edge taken = nullptr;
    for (gimple *stmt : statements(path->dest)) {
      code.statements.push_back(stmt);
      if (is_gimple_assign(stmt) && !gimple_vuse(stmt))
        values.set(gimple_get_lhs(stmt), *evaluate_assignment(as_a<gassign *>(stmt), values, {}));
      else if (is_a<gcond *>(stmt))
        taken = evaluate_branch(stmt, values, {});
    }
    for (edge next : taken ? std::vector{taken} : successors(path->dest)) {
      const auto [entry, is_new] = seen.try_emplace(next, values);
      if (is_new || keep_common(entry->second, values))
        pending.emplace_back(next, entry->second);
    }
  }
  return code;
}

bool has_effect(gimple *stmt) {
  return (gimple_vdef(stmt) || as_marker(stmt)) && !gimple_clobber_p(stmt);
}

std::vector<tree> names_used_by(const handler_code &code) {
  std::vector<tree> names;
  for (gimple *stmt : code.statements)
    for (tree name : operands(stmt))
      names.push_back(name);
  for (edge path : code.paths)
    for (gphi *phi : phis(path->dest))
      if (TREE_CODE(PHI_ARG_DEF_FROM_EDGE(phi, path)) == SSA_NAME)
        names.push_back(PHI_ARG_DEF_FROM_EDGE(phi, path));
  return names;
}

bool comes_before(gimple *first, gimple *second) {
  if (gimple_bb(first) != gimple_bb(second))
    return dominated_by_p(CDI_DOMINATORS, gimple_bb(second), gimple_bb(first));
  const std::vector<gimple *> all = statements(gimple_bb(first));
  return is_a<gphi *>(first) ||
         std::find(all.begin(), all.end(), first) < std::find(all.begin(), all.end(), second);
}

std::vector<gimple *> dominating_statements(gimple *from, gimple *place) {
  std::vector<gimple *> chain;
  for (basic_block block = gimple_bb(place);;
       block = get_immediate_dominator(CDI_DOMINATORS, block)) {
    std::vector<gimple *> inside = statements(block);
    inside.erase(std::find(inside.begin(), inside.end(), place), inside.end());
    if (const auto start = std::find(inside.begin(), inside.end(), from); start != inside.end())
      inside.erase(inside.begin(), start + 1);
    chain.insert(chain.begin(), inside.begin(), inside.end());
    if (block == gimple_bb(from))
      return chain;
  }
}

} // namespace rcopt::unbox
