// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/outlining.h"

#include "cow/checks.h"
#include "support/emit.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt::cow {
namespace {

// With fewer calls than this, the code that detaches is no larger than a call of it.
constexpr size_t min_calls_to_outline = 2;

// The check that the current function makes before it has done anything, if it then only returns.
std::optional<check> sole_check() {
  gimple *load = nullptr;
  basic_block first = single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun));
  for (gimple *stmt : statements(first))
    if (!load && is_count_load(stmt))
      load = stmt;
    else if (gimple_vdef(stmt) || gimple_has_side_effects(stmt))
      return std::nullopt;
  const std::optional<check> found = load ? check_at(load, {}) : std::nullopt;
  if (!found || !single_pred_p(first))
    return std::nullopt;
  basic_block unique = EDGE_SUCC(first, EDGE_SUCC(first, 0) == found->slow_edges[0])->dest;
  const std::vector<gimple *> rest = statements(unique);
  return rest.size() == 1 && is_a<greturn *>(rest[0]) ? found : std::nullopt;
}

bool takes_only_its_object(tree fndecl) {
  tree object = DECL_ARGUMENTS(fndecl);
  return object && !DECL_CHAIN(object) && is_gimple_reg(object) && !stdarg_p(TREE_TYPE(fndecl)) &&
         VOID_TYPE_P(TREE_TYPE(DECL_RESULT(fndecl))) && !DECL_STATIC_CHAIN(fndecl);
}

void call_instead(edge shared, cgraph_node *clone, location_t where) {
  basic_block unique = EDGE_SUCC(shared->src, EDGE_SUCC(shared->src, 0) == shared)->dest;
  emitter code = emitter::on_edge(shared, where);
  code.add(gimple_build_call(clone->decl, 1,
                             get_or_create_ssa_default_def(cfun, DECL_ARGUMENTS(cfun->decl))));
  edge done = redirect_edge_and_branch(single_succ_edge(code.block()), unique);
  redirect_edge_var_map_clear(done);
  for (gphi_iterator at = gsi_start_phis(unique); !gsi_end_p(at); gsi_next(&at))
    add_phi_arg(at.phi(), PHI_ARG_DEF_FROM_EDGE(at.phi(), find_edge(shared->src, unique)), done,
                UNKNOWN_LOCATION);
  finish_edits();
  free_dominance_info(CDI_DOMINATORS);
  cgraph_edge::rebuild_edges();
}

} // namespace

void outline_detach(cgraph_node *node) {
  if (!takes_only_its_object(node->decl) || !tree_versionable_function_p(node->decl))
    return;
  push_cfun(node->get_fun());
  const std::optional<check> found = sole_check();
  if (found && calls(cfun).size() > min_calls_to_outline &&
      may_transform(found->load, "outlining the slow path of " + describe(node->decl))) {
    cgraph_node *clone =
        node->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, "detach");
    DECL_UNINLINABLE(clone->decl) = true;
    call_instead(found->slow_edges[0], clone, gimple_location(found->load));
  }
  pop_cfun();
}

} // namespace rcopt::cow
