// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/scratch.h"

#include "support/ranges.h"

namespace rcopt {
namespace {

// The most basic blocks in a function that the passes work on.
constexpr int max_blocks = 20000;

bool has_abnormal_edge(function *fn) {
  const std::vector<basic_block> all = blocks(fn);
  return std::any_of(all.begin(), all.end(), bb_has_abnormal_pred);
}

void redirect_calls(cgraph_node *caller, const cgraph_node *from, cgraph_node *to) {
  for (cgraph_edge *call = caller->callees; call; call = call->next_callee)
    if (call->callee == from) {
      call->redirect_callee(to);
      gimple_call_set_fndecl(call->call_stmt, to->decl);
    }
}

bool is_optimised_for_speed(tree fndecl) {
  return opt_for_fn(fndecl, optimize) && !opt_for_fn(fndecl, optimize_debug) &&
         !opt_for_fn(fndecl, optimize_size) && !lookup_attribute("cold", DECL_ATTRIBUTES(fndecl));
}

} // namespace

editing_scope::editing_scope(cgraph_node *node) {
  push_cfun(DECL_STRUCT_FUNCTION(node->decl));
  node->remove_callees();
  node->remove_all_references();
}

editing_scope::~editing_scope() {
  cgraph_edge::rebuild_edges();
  free_dominance_info(CDI_DOMINATORS);
  free_dominance_info(CDI_POST_DOMINATORS);
  pop_cfun();
}

recursion_binding::recursion_binding(cgraph_node *node) : m_node(node) {
  // Through an alias, the body may run although its own name leads elsewhere.
  if (node->get_availability() != AVAIL_INTERPOSABLE || node->has_aliases_p() ||
      DECL_EXTERNAL(node->decl) || lookup_attribute("noipa", DECL_ATTRIBUTES(node->decl)))
    return;
  for (cgraph_edge *call = node->callees; call && !m_alias; call = call->next_callee)
    if (call->callee == node)
      m_alias = safe_dyn_cast<cgraph_node *>(node->noninterposable_alias());
  if (m_alias)
    redirect_calls(node, node, m_alias);
}

recursion_binding::~recursion_binding() {
  if (m_alias)
    redirect_calls(m_node, m_alias, m_node);
}

bool can_scalarise(cgraph_node *node) {
  function *fn = DECL_STRUCT_FUNCTION(node->decl);
  return is_optimised_for_speed(node->decl) && !fn->calls_setjmp && !fn->has_nonlocal_label &&
         !fn->has_forced_label_in_static && !fn->stdarg && !fn->can_throw_non_call_exceptions &&
         !fn->has_simduid_loops && !DECL_STATIC_CHAIN(node->decl) &&
         !DECL_FUNCTION_VERSIONED(node->decl) && n_basic_blocks_for_fn(fn) <= max_blocks &&
         !copy_forbidden(fn) && !has_abnormal_edge(fn);
}

cgraph_node *clone_function(cgraph_node *node, const char *suffix, bool numbered) {
  // Cloning needs the edges, which a function lacks while it is being edited.
  const bool is_being_edited = !node->callees && !calls(DECL_STRUCT_FUNCTION(node->decl)).empty();
  if (is_being_edited)
    const editing_scope rebuilding(node);
  // `noclone` is about the code that is emitted, which a scratch body is not.
  tree attributes = DECL_ATTRIBUTES(node->decl);
  DECL_ATTRIBUTES(node->decl) = remove_attribute("noclone", copy_list(attributes));
  cgraph_node *clone = node->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr,
                                                            nullptr, suffix, NULL_TREE, numbered);
  DECL_ATTRIBUTES(node->decl) = attributes;
  if (is_being_edited)
    node->remove_callees();
  DECL_EXTERNAL(clone->decl) = false;
  return clone;
}

} // namespace rcopt
