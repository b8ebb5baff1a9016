// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/updates.h"

#include "analysis/identity.h"
#include "model/counted.h"

namespace rcopt {
namespace {

std::optional<model::atomic_method> method_called_by(const gcall *call) {
  if (const model::atomic_method *method = model::atomic_method_of(gimple_call_fndecl(call)))
    return *method;
  const std::optional<atomic_access> access = as_atomic_access(gimple_call_fndecl(call));
  if (!access || access->what != atomic_access::update)
    return std::nullopt;
  return model::atomic_method{access->code == PLUS_EXPR ? 1 : -1, access->returns_new_value, true};
}

// The constant that SUM adds, if that is 1 or -1; otherwise 0.
int unit_step(const gassign *sum) {
  const tree_code code = gimple_assign_rhs_code(sum);
  if (code != PLUS_EXPR && code != MINUS_EXPR)
    return 0;
  tree amount = gimple_assign_rhs2(sum);
  const int step = integer_onep(amount) ? 1 : integer_all_onesp(amount) ? -1 : 0;
  return code == PLUS_EXPR ? step : -step;
}

// Whether STORE follows LOAD with nothing between them but arithmetic.
bool follows_directly(gimple *load, const gimple *store) {
  gimple_stmt_iterator at = gsi_for_stmt(load);
  do
    gsi_next_nondebug(&at);
  while (!gsi_end_p(at) && is_gimple_assign(gsi_stmt(at)) && !gimple_vuse(gsi_stmt(at)) &&
         TREE_CODE_CLASS(gimple_assign_rhs_code(gsi_stmt(at))) != tcc_comparison);
  return gsi_stmt(at) == store;
}

} // namespace

std::optional<atomic_access> as_atomic_access(tree callee) {
  static const std::pair<int, atomic_access> forms[] = {
      {BUILT_IN_ATOMIC_LOAD_1, {atomic_access::load}},
      {BUILT_IN_ATOMIC_STORE_1, {atomic_access::store}},
      {BUILT_IN_ATOMIC_FETCH_ADD_1, {atomic_access::update, PLUS_EXPR}},
      {BUILT_IN_ATOMIC_FETCH_SUB_1, {atomic_access::update, MINUS_EXPR}},
      {BUILT_IN_ATOMIC_ADD_FETCH_1, {atomic_access::update, PLUS_EXPR, true}},
      {BUILT_IN_ATOMIC_SUB_FETCH_1, {atomic_access::update, MINUS_EXPR, true}}};
  constexpr int widths = 4;
  if (callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL))
    for (const auto &[first, access] : forms)
      if (DECL_FUNCTION_CODE(callee) >= first && DECL_FUNCTION_CODE(callee) < first + widths)
        return access;
  return std::nullopt;
}

bool is_atomic_load(const gimple *stmt) {
  const std::optional<atomic_access> access =
      is_gimple_call(stmt) ? as_atomic_access(gimple_call_fndecl(stmt)) : std::nullopt;
  return access && access->what == atomic_access::load;
}

tree integer_type_of(tree field) {
  tree type = TREE_TYPE(field);
  if (TREE_CODE(type) != RECORD_TYPE)
    return INTEGRAL_TYPE_P(type) && !DECL_BIT_FIELD(field) ? type : NULL_TREE;
  tree inner = first_field(type);
  return inner && int_size_in_bytes(TREE_TYPE(inner)) == int_size_in_bytes(type)
             ? integer_type_of(inner)
             : NULL_TREE;
}

std::optional<atomic_update> as_atomic_update(const gcall *call) {
  const std::optional<model::atomic_method> method = method_called_by(call);
  if (!method || gimple_call_num_args(call) < (method->takes_amount ? 3 : 1))
    return std::nullopt;
  tree order = method->takes_amount ? gimple_call_arg(call, 2)
                                    : build_int_cst(integer_type_node, __ATOMIC_SEQ_CST);
  if (TREE_CODE(order) != INTEGER_CST ||
      (method->takes_amount && !integer_onep(gimple_call_arg(call, 1))))
    return std::nullopt;
  return atomic_update{method->step, method->returns_new_value,
                       fold_convert(integer_type_node, order)};
}

plain_update as_plain_update(gassign *store) {
  gassign *sum = defining_assignment(gimple_assign_rhs1(store));
  const int step = sum ? unit_step(sum) : 0;
  gassign *load = step ? defining_assignment(gimple_assign_rhs1(sum)) : nullptr;
  // A postfix operator goes through a copy.
  if (load && is_same_width_copy(load))
    load = defining_assignment(gimple_assign_rhs1(load));
  if (!load || !follows_directly(load, store) ||
      !operand_equal_p(gimple_assign_rhs1(load), gimple_assign_lhs(store), OEP_MATCH_SIDE_EFFECTS))
    return {};
  gimple_stmt_iterator at = gsi_for_stmt(store);
  gsi_next_nondebug(&at);
  auto *next = safe_dyn_cast<gassign *>(gsi_stmt(at));
  const bool reloads = step < 0 && has_single_use(gimple_assign_lhs(sum)) && next &&
                       gimple_assign_load_p(next) &&
                       operand_equal_p(gimple_assign_rhs1(next), gimple_assign_lhs(store));
  return {step, load, sum, reloads ? next : nullptr};
}

} // namespace rcopt
