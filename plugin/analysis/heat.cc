// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/heat.h"

#include "analysis/identity.h"
#include "analysis/markers.h"
#include "support/ranges.h"
#include "analysis/callees.h"

namespace rcopt {
namespace {

bool is_cold_hint(const gimple *stmt) {
  return gimple_code(stmt) == GIMPLE_PREDICT && gimple_predict_outcome(stmt) == NOT_TAKEN &&
         (gimple_predict_predictor(stmt) == PRED_COLD_FUNCTION ||
          gimple_predict_predictor(stmt) == PRED_COLD_LABEL);
}

bool is_unlikely(edge path) {
  const gcond *test = ending_condition(path->src);
  tree tested = test ? gimple_cond_lhs(test) : NULL_TREE;
  return (path->flags & EDGE_EH) ||
         (tested && TREE_CODE(tested) == SSA_NAME && as_marker(SSA_NAME_DEF_STMT(tested)) &&
          is_null_on(tested, path));
}

// The blocks from which every normal path soon ends in a call that does not return.
std::vector<bool> doomed_blocks(function *fn, const std::vector<basic_block> &order) {
  std::vector<bool> doomed(last_basic_block_for_fn(fn));
  for (auto block = order.rbegin(); block != order.rend(); ++block) {
    const std::vector<edge> paths = successors(*block);
    doomed[(*block)->index] = std::all_of(paths.begin(), paths.end(), [&](edge path) {
      return (path->flags & EDGE_EH) || doomed[path->dest->index];
    });
  }
  return doomed;
}

} // namespace

std::vector<bool> hot_blocks(function *fn) {
  const std::vector<basic_block> order = reverse_postorder(fn);
  const std::vector<bool> doomed = doomed_blocks(fn, order);
  std::vector<bool> hot(last_basic_block_for_fn(fn));
  hot[ENTRY_BLOCK] = true;
  const auto is_hot = [&](edge path) { return hot[path->src->index] && !is_unlikely(path); };
  for (basic_block block : order) {
    const std::vector<edge> paths = predecessors(block);
    const std::vector<gimple *> body = statements(block);
    hot[block->index] = !doomed[block->index] && std::any_of(paths.begin(), paths.end(), is_hot) &&
                        std::none_of(body.begin(), body.end(), is_cold_hint);
  }
  return hot;
}

int weight_of(const_basic_block block) {
  constexpr int iterations_log2 = 3;
  constexpr int max_depth = 3;
  return 1 << (iterations_log2 * std::min(bb_loop_depth(block), max_depth));
}

bool has_loop(function *fn) {
  return loops_for_fn(fn)->tree_root->inner;
}

bool is_called_repeatedly() {
  tree origin = DECL_ORIGIN(cfun->decl);
  for (const gcall *call : calls(cfun))
    if (const cgraph_node *callee = known_callee(call);
        callee && DECL_ORIGIN(callee->decl) == origin)
      return true;
  const cgraph_node *node = cgraph_node::get(origin);
  for (const cgraph_edge *call = node ? node->callers : nullptr; call; call = call->next_caller)
    if (call->call_stmt && bb_loop_depth(gimple_bb(call->call_stmt)) > 0)
      return true;
  return false;
}

int weight_of(const gimple *stmt) {
  return weight_of(gimple_bb(stmt));
}

} // namespace rcopt
