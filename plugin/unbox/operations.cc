// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/operations.h"

#include "model/annotations.h"
#include "support/names.h"

namespace rcopt::unbox {
namespace {

using model::box_family;
using model::box_operation;
using model::scalar;

HOST_WIDE_INT size_of_words(const box_family &family) {
  HOST_WIDE_INT size = 0;
  for (const scalar word : family.words)
    size += int_size_in_bytes(type_of(word));
  return size;
}

bool is_box_type(tree type, const box_family &family) {
  if (!POINTER_TYPE_P(type) && !family.is_struct())
    return false;
  tree record = POINTER_TYPE_P(type) ? TREE_TYPE(type) : type;
  if (!RECORD_OR_UNION_TYPE_P(record))
    return VOID_TYPE_P(record) && !family.is_struct();
  return record_name(record) == family.record &&
         (!family.is_struct() ||
          int_size_in_bytes(record) == ROUND_UP(size_of_words(family), TYPE_ALIGN_UNIT(record)));
}

bool is_like(tree type, scalar wanted) {
  if (model::is_floating(wanted))
    return SCALAR_FLOAT_TYPE_P(type);
  return wanted == scalar::ptr ? POINTER_TYPE_P(type) : INTEGRAL_TYPE_P(type);
}

// GIMPLE converts pointers silently, so the type of a box comes from the callee's prototype.
bool parameters_agree(const gcall *call, const box_operation &operation) {
  if (gimple_call_num_args(call) != operation.parameters.size())
    return false;
  tree declared = TYPE_ARG_TYPES(TREE_TYPE(gimple_call_fndecl(call)));
  for (unsigned i = 0; i < operation.parameters.size(); i++) {
    const model::box_parameter &parameter = operation.parameters[i];
    if (parameter.kind ? !declared || !is_box_type(TREE_VALUE(declared), *operation.family)
                       : !parameter.name.empty() &&
                             !is_like(TREE_TYPE(gimple_call_arg(call, i)), parameter.type))
      return false;
    declared = declared ? TREE_CHAIN(declared) : NULL_TREE;
  }
  return true;
}

bool result_agrees(const gcall *call, const box_operation &operation) {
  tree result = gimple_call_lhs(call);
  if (operation.makes_result())
    return result && is_box_type(gimple_call_return_type(call), *operation.family) &&
           (TREE_CODE(result) == SSA_NAME) != operation.family->is_struct();
  if (operation.result || operation.returns)
    return !result || TREE_CODE(result) == SSA_NAME;
  const bool writes_result = !operation.copies.empty() || !operation.stores.empty();
  return !result ||
         (operation.family->is_struct() && writes_result && AGGREGATE_TYPE_P(TREE_TYPE(result)));
}

bool fits_target(const box_family &family) {
  return !family.applies || integer_onep(constant_value(*family.applies, {}));
}

bindings known_variables(const application &choice) {
  bindings variables = choice.extras;
  const box_operation &operation = *choice.operation;
  if (const std::optional<unsigned> first = operation.first_box())
    if (const std::optional<model::expression> &tag = operation.parameters[*first].kind->tag)
      if (tree constant = constant_value(*tag, {}))
        variables["tag"] = constant;
  for (unsigned i = 0; i < choice.arguments.size(); i++)
    variables[operation.parameters[i].name] = choice.arguments[i];
  return variables;
}

// The same, with a stand-in for each payload that has yet to be read.
bindings before_inspection(const application &choice) {
  bindings variables = known_variables(choice);
  for (unsigned i = 0; i < choice.arguments.size(); i++)
    if (const model::box_parameter &parameter = choice.operation->parameters[i];
        choice.inspected[i])
      variables[parameter.name] = create_tmp_reg(type_of(parameter.type));
  return variables;
}

// Moves PLACE into the arm where CONDITION holds.
void require(guarded_code &place, tree condition, odds chance) {
  place.code = place.code.branch(condition, integer_onep(condition) ? odds::even : chance).taken;
}

void require_all(guarded_code &place, const model::guard &conditions, odds chance) {
  for (const model::expression &condition : conditions)
    require(place, place.lower(condition), chance);
}

// An arm of its own, so that what follows in CODE is reached only if a later test fails.
emitter own_arm(emitter &code) {
  return code.branch(boolean_true_node).taken;
}

bool may_change_rounding(tree type) {
  if (flag_fp_contract_mode == FP_CONTRACT_FAST &&
      direct_internal_fn_supported_p(IFN_FMA, type, OPTIMIZE_FOR_BOTH))
    return true;
  return targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT) >
             FLT_EVAL_METHOD_PROMOTE_TO_FLOAT &&
         targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT) !=
             FLT_EVAL_METHOD_PROMOTE_TO_FLOAT16;
}

vec<tree, va_gc> *asm_operand(const char *constraint, tree value) {
  vec<tree, va_gc> *operands = nullptr;
  tree text = build_string(strlen(constraint) + 1, constraint);
  vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
  return operands;
}

// A register that holds a real number in exactly its own precision.
const char *exact_register_constraint() {
#ifdef TARGET_SSE_MATH
  if (TARGET_SSE_MATH && TARGET_SSE2)
    return "=x";
#endif
  return "=r";
}

} // namespace

std::vector<const box_operation *> operations_at(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  std::vector<const box_operation *> fitting = model::box_operations_of(callee);
  // A function that this file defines is the program's own, whatever its name.
  if (fitting.empty() ||
      (!DECL_EXTERNAL(callee) && !DECL_COMDAT(callee) && !DECL_DECLARED_INLINE_P(callee) &&
       model::annotation_names(callee).empty()))
    return {};
  const auto misfits = [&](const box_operation *operation) {
    return !parameters_agree(call, *operation) || !result_agrees(call, *operation) ||
           !fits_target(*operation->family);
  };
  fitting.erase(std::remove_if(fitting.begin(), fitting.end(), misfits), fitting.end());
  return fitting;
}

const box_family *family_at(const gcall *call) {
  const std::vector<const box_operation *> operations = operations_at(call);
  return operations.empty() ? nullptr : operations.front()->family;
}

bool is_operation(const gcall *call) {
  const box_family *family = family_at(call);
  return family && !family->is_struct() && !gimple_call_noreturn_p(call);
}

tree constant_result(const application &choice, tree type) {
  const std::optional<model::expression> &result = choice.operation->result;
  tree constant = result ? constant_value(*result, before_inspection(choice)) : NULL_TREE;
  return constant && TREE_CODE(constant) == INTEGER_CST ? fold_convert(type, constant) : NULL_TREE;
}

verdict judge(const application &choice) {
  const bindings variables = before_inspection(choice);
  const bool inspects = std::count(choice.inspected.begin(), choice.inspected.end(), true);
  verdict result = inspects ? verdict::maybe : verdict::always;
  for (const model::expression &condition : choice.operation->when) {
    tree known = constant_value(condition, variables);
    if (known && integer_zerop(known))
      return verdict::never;
    if (!known)
      result = verdict::maybe;
  }
  return result;
}

tree guarded_code::lower(const model::expression &source) {
  gimple_seq sequence = nullptr;
  tree result = lower_expression(source, variables, &sequence);
  code.add_all(sequence);
  return result;
}

tree guarded_code::lower_payload(const box_operation &operation) {
  return emit_rounding(code, lower(*operation.payload));
}

void guarded_code::emit_stores(const box_operation &operation) {
  for (const model::assignment &store : operation.stores) {
    tree content = lower(store.content);
    gimple_seq sequence = nullptr;
    tree place = lower_place(store.place, variables, &sequence);
    code.add_all(sequence);
    code.assign(place, content);
  }
}

void guarded_code::emit_result(const box_operation &operation, tree target) {
  if (target && operation.result)
    code.assign(target, emit_conversion(code, TREE_TYPE(target), lower(*operation.result)));
}

guarded_code emit_inspection(emitter &code, const model::box_kind &kind, tree box) {
  guarded_code tested = {own_arm(code), {{"p", box}}};
  if (!kind.family->is_struct())
    require(tested, tested.code.compare(NE_EXPR, box, build_zero_cst(TREE_TYPE(box))),
            odds::likely);
  require_all(tested, kind.test, odds::even);
  if (kind.readings.size() == 1) {
    require_all(tested, kind.readings[0].when, odds::likely);
    return {tested.code, {{"value", tested.lower(kind.readings[0].payload)}}};
  }
  tree payload = create_tmp_reg(type_of(kind.payload));
  std::vector<emitter> ways;
  for (const model::box_reading &reading : kind.readings) {
    guarded_code way = {own_arm(tested.code), tested.variables};
    require_all(way, reading.when, odds::even);
    way.code.assign(payload, way.lower(reading.payload));
    ways.push_back(way.code);
  }
  // They join after the last one, so that a test which fails later meets no other reading.
  const emitter joined = emitter::on_edge(single_succ_edge(ways.back().block()), code.location());
  for (emitter &way : ways)
    way.jump_to(joined);
  return {joined, {{"value", payload}}};
}

guarded_code emit_guard(emitter &code, const application &choice) {
  guarded_code place = {own_arm(code), known_variables(choice)};
  for (unsigned i = 0; i < choice.arguments.size(); i++) {
    const model::box_parameter &parameter = choice.operation->parameters[i];
    if (!choice.inspected[i])
      continue;
    const guarded_code inspected =
        emit_inspection(place.code, *parameter.kind, choice.arguments[i]);
    place.code = inspected.code;
    place.variables[parameter.name] = inspected.variables.at("value");
  }
  require_all(place, choice.operation->when, odds::likely);
  return place;
}

tree emit_conversion(emitter &code, tree type, tree value) {
  gimple_seq sequence = nullptr;
  tree result = lower_conversion(type, value, &sequence);
  code.add_all(sequence);
  return result;
}

bool keeps_real_semantics() {
  return !flag_unsafe_math_optimizations && !flag_finite_math_only && flag_signed_zeros &&
         !flag_associative_math && !flag_reciprocal_math;
}

// Without this, `box (a * b)` and a later `unbox (x) + c` would become one fused multiply-add.
// An empty asm stops that; PAREN_EXPR does not.
tree emit_rounding(emitter &code, tree value) {
  tree type = TREE_TYPE(value);
  if (!SCALAR_FLOAT_TYPE_P(type) || CONSTANT_CLASS_P(value) || !may_change_rounding(type))
    return value;
  tree rounded = make_ssa_name(type);
  gasm *barrier =
      gimple_build_asm_vec("", asm_operand("0", value),
                           asm_operand(exact_register_constraint(), rounded), nullptr, nullptr);
  SSA_NAME_DEF_STMT(rounded) = barrier;
  code.add(barrier);
  return rounded;
}

} // namespace rcopt::unbox
