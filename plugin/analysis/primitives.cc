// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/primitives.h"

#include "analysis/count-fields.h"
#include "analysis/identity.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "analysis/updates.h"

namespace rcopt {
namespace {

using model::count_operation;

std::deque<primitive> known_primitives;

auto as_tuple(const primitive &p) {
  return std::tie(p.family, p.operation, p.callee, p.subject, p.memory_order, p.alive_test);
}

const primitive *intern(const primitive &wanted) {
  for (const primitive &known : known_primitives)
    if (as_tuple(known) == as_tuple(wanted))
      return &known;
  for (tree node : {wanted.callee, wanted.subject, wanted.memory_order})
    keep_alive(node);
  return &known_primitives.emplace_back(wanted);
}

// The parameter type of the unary function FNDECL, without qualifiers.
tree subject_of(tree fndecl) {
  tree type = TREE_VALUE(TYPE_ARG_TYPES(TREE_TYPE(fndecl)));
  return POINTER_TYPE_P(type) ? build_pointer_type(TYPE_MAIN_VARIANT(TREE_TYPE(type)))
                              : TYPE_MAIN_VARIANT(type);
}

// A struct must fit the integer that stands for it while its pairs are matched.
bool is_handle_operand(tree operand) {
  tree type = TREE_TYPE(operand);
  const HOST_WIDE_INT bits = int_size_in_bytes(type) * BITS_PER_UNIT;
  return POINTER_TYPE_P(type) || (TREE_CODE(type) == RECORD_TYPE && pow2p_hwi(bits) &&
                                  bits <= static_cast<HOST_WIDE_INT>(MAX_FIXED_MODE_SIZE));
}

// The result must be one that a removed operation can stand in for.
bool has_usable_result(const gcall *call, count_operation operation) {
  tree type = gimple_call_return_type(call);
  if (operation == count_operation::decrement)
    return TREE_CODE(type) == BOOLEAN_TYPE;
  if (!gimple_call_lhs(call))
    return true;
  tree operand_type = TREE_TYPE(gimple_call_arg(call, 0));
  return operation == count_operation::retain &&
         (TREE_CODE(type) == BOOLEAN_TYPE || useless_type_conversion_p(type, operand_type));
}

std::optional<primitive_use> recognise_function(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  for (const model::count_function *role : model::count_functions_of(callee)) {
    if (gimple_call_num_args(call) != 1 || !prototype_p(TREE_TYPE(callee)))
      break;
    tree operand = gimple_call_arg(call, 0);
    if (!is_handle_operand(operand) || !has_usable_result(call, role->operation) ||
        (role->family->only_on_count && family_at_address(operand) != role->family))
      continue;
    return primitive_use{
        intern({role->family, role->operation, callee, subject_of(callee), NULL_TREE, ERROR_MARK}),
        call, operand};
  }
  return std::nullopt;
}

// A value that is the count before an operation, plus BIAS.
struct count_value {
  tree name;
  int bias;
};

// The comparisons that use VALUE, directly or through casts. Fails if anything else but IGNORED
// does.
bool collect_tests(count_value value, const gimple *ignored,
                   std::vector<std::pair<gimple *, int>> &tests) {
  if (!value.name)
    return true;
  if (TREE_CODE(value.name) != SSA_NAME)
    return false;
  for (gimple *user : users(value.name)) {
    if (user == ignored)
      continue;
    if (is_a<gcond *>(user) ||
        (is_gimple_assign(user) && TREE_CODE_CLASS(gimple_assign_rhs_code(user)) == tcc_comparison))
      tests.emplace_back(user, value.bias);
    else if (!is_same_width_copy(user) ||
             !collect_tests({gimple_assign_lhs(user), value.bias}, ignored, tests))
      return false;
  }
  return true;
}

// Reads TEST, which compares the old count plus BIAS with a constant, as a test for the last
// reference. Any other threshold could tell two references from three.
bool read_last_reference_test(gimple *test, int bias, primitive &shape, primitive_use &use) {
  auto *condition = dyn_cast<gcond *>(test);
  tree_code code = condition ? gimple_cond_code(condition) : gimple_assign_rhs_code(test);
  tree constant = condition ? gimple_cond_rhs(condition) : gimple_assign_rhs2(test);
  if (!tree_fits_shwi_p(constant))
    return false;
  HOST_WIDE_INT threshold = tree_to_shwi(constant) - bias;
  if (code == LT_EXPR || code == GE_EXPR) {
    code = code == LT_EXPR ? LE_EXPR : GT_EXPR;
    threshold--;
  }
  shape.alive_test = code == EQ_EXPR || code == NE_EXPR ? NE_EXPR : GT_EXPR;
  use.test = test;
  use.test_means_alive = code == shape.alive_test;
  const bool has_own_sign = TYPE_UNSIGNED(TREE_TYPE(constant)) == TYPE_UNSIGNED(shape.count_type());
  return threshold == 1 && (shape.alive_test == NE_EXPR || has_own_sign);
}

// Completes an inline operation that adds STEP to the count, given all the TESTS of its values.
std::optional<primitive_use> finish_inline(primitive shape, primitive_use use, int step,
                                           const std::vector<std::pair<gimple *, int>> &tests) {
  shape.operation = step > 0 ? count_operation::retain : count_operation::decrement;
  if (tests.size() != (step > 0 ? 0 : 1) ||
      (step < 0 && !read_last_reference_test(tests[0].first, tests[0].second, shape, use)))
    return std::nullopt;
  use.what = intern(shape);
  return use;
}

// The __atomic_fetch_add or __atomic_fetch_sub for counts of TYPE.
tree fetch_builtin(tree type, int step) {
  const int first = step > 0 ? BUILT_IN_ATOMIC_FETCH_ADD_1 : BUILT_IN_ATOMIC_FETCH_SUB_1;
  return builtin_decl_explicit(
      static_cast<built_in_function>(first + exact_log2(int_size_in_bytes(type))));
}

std::optional<primitive_use> recognise_atomic(gcall *call) {
  const std::optional<atomic_update> update = as_atomic_update(call);
  tree field = update ? count_field_at_address(gimple_call_arg(call, 0)) : NULL_TREE;
  std::vector<std::pair<gimple *, int>> tests;
  if (!field || !counts_inline(field) ||
      !collect_tests({gimple_call_lhs(call), update->returns_new_value ? update->step : 0}, nullptr,
                     tests))
    return std::nullopt;
  const primitive shape = {model::family_counted_in(field),
                           {},
                           fetch_builtin(TREE_TYPE(field), update->step),
                           field,
                           update->memory_order,
                           ERROR_MARK};
  return finish_inline(shape, {nullptr, call, gimple_call_arg(call, 0)}, update->step, tests);
}

// old = p->count; new = old + 1; p->count = new;
std::optional<primitive_use> recognise_plain(gassign *store) {
  tree place = gimple_assign_lhs(store);
  if (TREE_CODE(place) != COMPONENT_REF || !counts_inline(TREE_OPERAND(place, 1)) ||
      TREE_CODE(get_base_address(place)) != MEM_REF)
    return std::nullopt;
  const auto [step, load, sum, reload] = as_plain_update(store);
  std::vector<std::pair<gimple *, int>> tests;
  if (step == 0 || !collect_tests({gimple_assign_lhs(load), 0}, sum, tests) ||
      !collect_tests({gimple_assign_lhs(sum), step}, store, tests) ||
      (reload && !collect_tests({gimple_assign_lhs(reload), step}, nullptr, tests)))
    return std::nullopt;
  tree field = TREE_OPERAND(place, 1);
  const primitive shape = {
      model::family_counted_in(field), {}, NULL_TREE, field, NULL_TREE, ERROR_MARK};
  return finish_inline(shape,
                       {nullptr, store, build_fold_addr_expr(unshare_expr(place)), load, reload},
                       step, tests);
}

} // namespace

tree primitive::count_type() const {
  return integer_type_of(subject);
}

unsigned primitive_id(const primitive *what) {
  unsigned id = 0;
  while (&known_primitives[id] != what)
    id++;
  return id;
}

const primitive *primitive_with_id(unsigned id) {
  return &known_primitives[id];
}

std::optional<primitive_use> recognise_primitive(gimple *stmt) {
  if (auto *call = dyn_cast<gcall *>(stmt))
    return as_atomic_update(call) ? recognise_atomic(call) : recognise_function(call);
  return gimple_assign_single_p(stmt) ? recognise_plain(as_a<gassign *>(stmt)) : std::nullopt;
}

} // namespace rcopt
