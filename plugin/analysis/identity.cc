// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/identity.h"

#include "support/ranges.h"

namespace rcopt {
namespace {

// "FIRST == SECOND" is known to be HOLDS.
struct equality {
  tree first;
  tree second;
  bool holds;
};

// The operand that VALUE is zero together with, through a hint or a widening cast; or null.
tree zero_together_with(tree value) {
  if (TREE_CODE(value) != SSA_NAME)
    return NULL_TREE;
  gimple *definition = SSA_NAME_DEF_STMT(value);
  if (gimple_call_builtin_p(definition, BUILT_IN_EXPECT))
    return gimple_call_arg(definition, 0);
  if (!gimple_assign_cast_p(definition) || !INTEGRAL_TYPE_P(TREE_TYPE(value)))
    return NULL_TREE;
  tree source = gimple_assign_rhs1(definition);
  return INTEGRAL_TYPE_P(TREE_TYPE(source)) &&
                 TYPE_PRECISION(TREE_TYPE(source)) <= TYPE_PRECISION(TREE_TYPE(value))
             ? source
             : NULL_TREE;
}

// Adds FACT and what follows from it, as "p == 0" does from "(long) (p != 0) == 0".
void add_with_consequences(const equality &fact, std::vector<equality> &facts) {
  constexpr size_t max_facts = 16;
  if (facts.size() == max_facts)
    return;
  facts.push_back(fact);
  if (!integer_zerop(fact.second))
    return;
  if (tree source = zero_together_with(fact.first))
    return add_with_consequences({source, fact.second, fact.holds}, facts);
  const gassign *definition = defining_assignment(fact.first);
  const tree_code code = definition ? gimple_assign_rhs_code(definition) : ERROR_MARK;
  if (code == EQ_EXPR || code == NE_EXPR)
    add_with_consequences({gimple_assign_rhs1(definition), gimple_assign_rhs2(definition),
                           (code == NE_EXPR) == fact.holds},
                          facts);
  else if (code == BIT_NOT_EXPR && TYPE_PRECISION(TREE_TYPE(fact.first)) == 1)
    add_with_consequences({gimple_assign_rhs1(definition), fact.second, !fact.holds}, facts);
  else if (code == (fact.holds ? BIT_IOR_EXPR : BIT_AND_EXPR))
    for (tree operand : {gimple_assign_rhs1(definition), gimple_assign_rhs2(definition)})
      add_with_consequences({operand, fact.second, fact.holds}, facts);
}

std::vector<equality> facts_on(edge path) {
  std::vector<equality> facts;
  const gcond *condition = ending_condition(path->src);
  const tree_code code = condition ? gimple_cond_code(condition) : ERROR_MARK;
  if (code == EQ_EXPR || code == NE_EXPR)
    add_with_consequences({gimple_cond_lhs(condition), gimple_cond_rhs(condition),
                           (code == EQ_EXPR) == ((path->flags & EDGE_TRUE_VALUE) != 0)},
                          facts);
  return facts;
}

// One step of `strip_displacement`.
std::optional<displaced_pointer> displacement_of(tree pointer) {
  poly_int64 offset;
  if (TREE_CODE(pointer) == ADDR_EXPR) {
    tree base = get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset);
    if (!base || TREE_CODE(base) != MEM_REF || !offset.is_constant())
      return std::nullopt;
    return {{TREE_OPERAND(base, 0), offset.to_constant() + int_cst_value(TREE_OPERAND(base, 1))}};
  }
  const gassign *definition = defining_assignment(pointer);
  if (!definition)
    return std::nullopt;
  tree source = gimple_assign_rhs1(definition);
  if (gimple_assign_rhs_code(definition) == POINTER_PLUS_EXPR &&
      cst_and_fits_in_hwi(gimple_assign_rhs2(definition)))
    return {{source, int_cst_value(gimple_assign_rhs2(definition))}};
  const bool is_copy = is_same_width_copy(definition) &&
                       POINTER_TYPE_P(TREE_TYPE(source)) == POINTER_TYPE_P(TREE_TYPE(pointer));
  if (is_copy || (TREE_CODE(source) == ADDR_EXPR && gimple_assign_single_p(definition) &&
                  displacement_of(source)))
    return {{source, 0}};
  return std::nullopt;
}

} // namespace

gassign *defining_assignment(tree value) {
  return TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
}

bool is_same_width_copy(const gimple *stmt) {
  if (!is_gimple_assign(stmt) || TREE_CODE(gimple_assign_lhs(stmt)) != SSA_NAME ||
      TREE_CODE(gimple_assign_rhs1(stmt)) != SSA_NAME)
    return false;
  const tree_code code = gimple_assign_rhs_code(stmt);
  return code == SSA_NAME ||
         (CONVERT_EXPR_CODE_P(code) && tree_nop_conversion_p(TREE_TYPE(gimple_assign_lhs(stmt)),
                                                             TREE_TYPE(gimple_assign_rhs1(stmt))));
}

displaced_pointer strip_displacement(tree pointer) {
  displaced_pointer result = {pointer, 0};
  while (const std::optional<displaced_pointer> step = displacement_of(result.base))
    result = {step->base, result.offset + step->offset};
  return result;
}

tree value_before(tree value, edge path) {
  gimple *definition = SSA_NAME_DEF_STMT(value);
  if (!is_a<gphi *>(definition) || gimple_bb(definition) != path->dest)
    return value;
  return PHI_ARG_DEF_FROM_EDGE(as_a<gphi *>(definition), path);
}

tree value_equal_on(tree value, edge path) {
  for (const equality &fact : facts_on(path))
    if (fact.holds && (fact.first == value || fact.second == value))
      return fact.first == value ? fact.second : fact.first;
  return NULL_TREE;
}

bool is_null_on(tree value, edge path) {
  tree equal = value_equal_on(value, path);
  return integer_zerop(equal ? equal : value);
}

} // namespace rcopt
