// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/verify.h"

#include "support/names.h"
#include "unbox/boxing.h"

namespace rcopt::unbox {
namespace {

using model::box_operation;

// Two NaNs count as equal.
tree is_same(emitter &code, tree left, tree right) {
  right = emit_conversion(code, TREE_TYPE(left), right);
  tree equal = code.compare(EQ_EXPR, left, right);
  if (!SCALAR_FLOAT_TYPE_P(TREE_TYPE(left)))
    return equal;
  tree both_nan =
      code.compute(BIT_AND_EXPR, boolean_type_node, code.compare(UNORDERED_EXPR, left, left),
                   code.compare(UNORDERED_EXPR, right, right));
  return code.compute(BIT_IOR_EXPR, boolean_type_node, equal, both_nan);
}

// A box whose payload cannot be read in place is at least made, and freed.
void verify_box(emitter &code, const model::box_kind &kind, tree box, tree payload,
                const std::string &message) {
  if (!kind.readings.empty()) {
    guarded_code typed = {code, {{"p", box}}};
    for (const model::expression &condition : kind.test)
      typed.code.verify(typed.lower(condition), message);
    code = typed.code;
    guarded_code read = emit_inspection(code, kind, box);
    if (!kind.is_singleton)
      read.code.verify(is_same(read.code, read.variables.at("value"), payload), message);
  }
  if (!kind.family->is_struct())
    emit_discard(code, kind, box);
}

void verify_outcome(guarded_code &arm, const box_operation &operation, tree result, tree payload,
                    const std::string &message) {
  for (const model::assignment &store : operation.stores) {
    tree stored = arm.lower(store.place);
    arm.code.verify(is_same(arm.code, stored, arm.lower(store.content)), message);
  }
  if (result && operation.result && operation.result->type != model::scalar::ptr)
    arm.code.verify(is_same(arm.code, result, arm.lower(*operation.result)), message);
  if (operation.makes)
    verify_box(arm.code, *operation.makes,
               AGGREGATE_TYPE_P(TREE_TYPE(result)) ? build_fold_addr_expr(result) : result, payload,
               message);
}

} // namespace

void verify_shortcut(guarded_code &arm, gcall *call, const application &choice,
                     const std::vector<const model::box_kind *> &virtual_kinds, tree payload) {
  const box_operation &operation = *choice.operation;
  tree result = gimple_call_lhs(call);
  if (operation.updates || operation.returns || !operation.copies.empty() ||
      operation.effect != model::box_effect::none ||
      (result && TREE_ADDRESSABLE(TREE_TYPE(result))) ||
      !(operation.result || operation.makes || !operation.stores.empty()) ||
      (result && !operation.result && !operation.makes))
    return;
  std::vector<tree> arguments;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    arguments.push_back(virtual_kinds[i]
                            ? emit_box(arm.code, *virtual_kinds[i], choice.arguments[i])
                            : unshare_expr(gimple_call_arg(call, i)));
  if (choice.extras.count("floating") && integer_zerop(choice.extras.at("floating")))
    emit_adoption(arm.code, *operation.family, arguments[*operation.first_box()]);
  result = result ? create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(result))) : NULL_TREE;
  if (result && AGGREGATE_TYPE_P(TREE_TYPE(result)))
    TREE_ADDRESSABLE(result) = 1;
  arm.code.call(gimple_call_fndecl(call), arguments, result);
  verify_outcome(arm, operation, result, payload,
                 describe_callee(call) + " does not do what its model says");
  for (unsigned i = 0; i < arguments.size(); i++)
    if (virtual_kinds[i])
      emit_discard(arm.code, *virtual_kinds[i], arguments[i]);
}

} // namespace rcopt::unbox
