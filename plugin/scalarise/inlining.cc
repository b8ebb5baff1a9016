// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/inlining.h"

#include "analysis/identity.h"
#include "support/emit.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// Copies and addresses melt into their uses.
bool is_free(const gimple *assignment) {
  return gimple_clobber_p(assignment) || is_same_width_copy(assignment) ||
         (gimple_assign_single_p(assignment) && !gimple_vuse(assignment));
}

} // namespace

bool can_inline(cgraph_node *callee, cgraph_node *body) {
  tree caller = cfun->decl;
  return !DECL_UNINLINABLE(callee->decl) &&
         DECL_FUNCTION_SPECIFIC_TARGET(callee->decl) == DECL_FUNCTION_SPECIFIC_TARGET(caller) &&
         DECL_FUNCTION_SPECIFIC_OPTIMIZATION(callee->decl) ==
             DECL_FUNCTION_SPECIFIC_OPTIMIZATION(caller) &&
         tree_inlinable_function_p(body->decl);
}

void inline_calls(const std::vector<std::pair<gcall *, cgraph_node *>> &chosen) {
  cgraph_node *self = cgraph_node::get(cfun->decl);
  for (const auto &[call, body] : chosen)
    gimple_call_set_fndecl(call, body->decl);
  cgraph_edge::rebuild_edges();
  for (const auto &[call, body] : chosen) {
    cgraph_edge *edge = self->get_edge(call);
    edge->inline_failed = CIF_OK;
    clone_node_for_inlining(edge);
  }
  self->remove_all_references();
  optimize_inline_calls(cfun->decl);
  self->remove_callees();
  self->remove_all_references();
  finish_edits();
  execute_update_addresses_taken();
}

int size_of(function *fn) {
  int size = 0;
  for (basic_block block : blocks(fn))
    size += size_of(block);
  return size;
}

int size_of(basic_block block) {
  const std::vector<gimple *> all = statements(block);
  return std::count_if(all.begin(), all.end(), [](const gimple *stmt) {
    return (is_gimple_assign(stmt) && !is_free(stmt)) || is_gimple_call(stmt) ||
           gimple_code(stmt) == GIMPLE_COND || gimple_code(stmt) == GIMPLE_SWITCH ||
           gimple_code(stmt) == GIMPLE_ASM;
  });
}

} // namespace rcopt
