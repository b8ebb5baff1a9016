// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/null-tests.h"

namespace rcopt::unbox {
namespace {

void collect_tested(tree operand, std::vector<tree> &pointers, int depth = 0) {
  constexpr int max_depth = 8;
  if (TREE_CODE(operand) != SSA_NAME || depth > max_depth)
    return;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (POINTER_TYPE_P(TREE_TYPE(operand)))
    pointers.push_back(operand);
  else if (gimple_call_builtin_p(definition, BUILT_IN_EXPECT))
    collect_tested(gimple_call_arg(definition, 0), pointers, depth + 1);
  else if (is_gimple_assign(definition))
    for (unsigned i = 1; i < gimple_num_ops(definition); i++)
      collect_tested(gimple_op(definition, i), pointers, depth + 1);
}

// The value of OPERAND if NAME is null, where that alone decides it; or null.
tree value_if_null(tree operand, tree name, int depth = 0) {
  constexpr int max_depth = 8;
  if (operand == name || TREE_CODE(operand) == INTEGER_CST)
    return operand == name ? build_zero_cst(TREE_TYPE(name)) : operand;
  if (TREE_CODE(operand) != SSA_NAME || depth > max_depth)
    return NULL_TREE;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (gimple_call_builtin_p(definition, BUILT_IN_EXPECT))
    return value_if_null(gimple_call_arg(definition, 0), name, depth + 1);
  if (!is_gimple_assign(definition) || gimple_vuse(definition) || gimple_num_ops(definition) > 3)
    return NULL_TREE;
  const auto known = [&](tree part) {
    tree constant = value_if_null(part, name, depth + 1);
    return constant ? constant : part;
  };
  const tree_code code = gimple_assign_rhs_code(definition);
  tree first = known(gimple_assign_rhs1(definition));
  tree result = NULL_TREE;
  if (tree second = gimple_assign_rhs2(definition))
    result = fold_binary(code, TREE_TYPE(operand), first, known(second));
  else if (gimple_assign_rhs_class(definition) == GIMPLE_UNARY_RHS)
    result = fold_unary(code, TREE_TYPE(operand), first);
  return result && TREE_CODE(result) == INTEGER_CST ? result : NULL_TREE;
}

} // namespace

std::vector<tree> pointers_tested_by(const gcond *condition) {
  std::vector<tree> pointers;
  collect_tested(gimple_cond_lhs(condition), pointers);
  return pointers;
}

edge edge_if_null(gcond *condition, tree name) {
  tree left = value_if_null(gimple_cond_lhs(condition), name);
  tree right = value_if_null(gimple_cond_rhs(condition), name);
  tree truth = left && right
                   ? fold_binary(gimple_cond_code(condition), boolean_type_node, left, right)
                   : NULL_TREE;
  return truth ? find_taken_edge(gimple_bb(condition), truth) : nullptr;
}

} // namespace rcopt::unbox
