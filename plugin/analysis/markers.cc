// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/markers.h"

#include "support/passes.h"

namespace rcopt {
namespace {

enum marker_argument {
  id_argument,
  offset_argument,
  flags_argument,
  value_argument,
  struct_argument
};
enum marker_flag { nullable_flag = 1, plain_flag = 2 };

tree retain_decl, release_decl, fence_decl;

tree declare(const char *name, tree type) {
  tree decl = keep_alive(build_fn_decl(name, type));
  // With its symbol given, the C++ front end does not try to mangle it.
  SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
  return decl;
}

void declare_markers() {
  if (retain_decl)
    return;
  tree type = build_varargs_function_type_list(boolean_type_node, integer_type_node, NULL_TREE);
  retain_decl = declare("__rcopt_retain", type);
  DECL_IS_NOVOPS(retain_decl) = true;
  release_decl = declare("__rcopt_release", type);
  TREE_NOTHROW(release_decl) = false;
  fence_decl = declare("__rcopt_fence", build_function_type_list(void_type_node, NULL_TREE));
}

std::array<tree, struct_argument> scalar_arguments(const marker &operation) {
  const int flags = (operation.nullable ? nullable_flag : 0) | (operation.plain ? plain_flag : 0);
  return {build_int_cst(integer_type_node, primitive_id(operation.what)),
          build_int_cst(ptrdiff_type_node, operation.offset),
          build_int_cst(integer_type_node, flags), unshare_expr(operation.value)};
}

} // namespace

std::optional<marker> as_marker(const gimple *stmt) {
  tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
  if (!callee || (callee != retain_decl && callee != release_decl))
    return std::nullopt;
  const auto number = [&](marker_argument at) { return tree_to_shwi(gimple_call_arg(stmt, at)); };
  const bool has_struct = gimple_call_num_args(stmt) > struct_argument;
  return marker{primitive_with_id(number(id_argument)),
                gimple_call_arg(stmt, value_argument),
                number(offset_argument),
                (number(flags_argument) & nullable_flag) != 0,
                (number(flags_argument) & plain_flag) != 0,
                has_struct ? gimple_call_arg(stmt, struct_argument) : NULL_TREE};
}

gcall *build_marker(const marker &operation) {
  declare_markers();
  auto_vec<tree> arguments;
  for (tree argument : scalar_arguments(operation))
    arguments.safe_push(argument);
  if (operation.aggregate)
    arguments.safe_push(unshare_expr(operation.aggregate));
  gcall *call =
      gimple_build_call_vec(operation.what->is_retain() ? retain_decl : release_decl, arguments);
  gimple_call_set_nothrow(call, true);
  return call;
}

void update_marker(gcall *stmt, const marker &operation) {
  unsigned position = 0;
  for (tree argument : scalar_arguments(operation))
    gimple_call_set_arg(stmt, position++, argument);
  update_stmt(stmt);
}

bool needs_guard(const gimple *stmt) {
  const marker retain = *as_marker(stmt);
  const model::counted_family &family = *retain.what->family;
  return !retain.plain && (family.notifies_if || family.starts_at_zero ||
                           (family.fails_if && gimple_call_lhs(stmt)));
}

bool is_fence(const gimple *stmt) {
  return fence_decl && is_gimple_call(stmt) && gimple_call_fndecl(stmt) == fence_decl;
}

gcall *build_fence() {
  declare_markers();
  return gimple_build_call(fence_decl, 0);
}

tree emit_operand(emitter &code, const marker &operation) {
  tree value = unshare_expr(operation.value);
  if (operation.offset == 0)
    return value;
  return code.compute(POINTER_PLUS_EXPR, ptr_type_node, value, size_int(operation.offset));
}

void remove_marker(gcall *stmt) {
  if (tree result = gimple_call_lhs(stmt)) {
    gimple_call_set_lhs(stmt, NULL_TREE);
    gimple_stmt_iterator at = gsi_for_stmt(stmt);
    gsi_insert_before(&at, gimple_build_assign(result, boolean_true_node), GSI_SAME_STMT);
  }
  remove_statement(stmt);
}

void forget_markers() {
  for (tree decl : {retain_decl, release_decl, fence_decl})
    if (cgraph_node *node = decl ? cgraph_node::get(decl) : nullptr)
      node->remove();
}

} // namespace rcopt
