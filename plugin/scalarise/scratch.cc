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
