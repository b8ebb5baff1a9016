// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/marking.h"

#include "analysis/callees.h"
#include "analysis/count-fields.h"
#include "analysis/identity.h"
#include "analysis/number-structs.h"
#include "support/options.h"
#include "analysis/summaries.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

void insert_before(gimple *place, gimple *stmt) {
  gimple_set_location(stmt, gimple_location(place));
  gimple_stmt_iterator at = gsi_for_stmt(place);
  gsi_insert_before(&at, stmt, GSI_SAME_STMT);
}

tree computed_before(gimple *place, tree expression) {
  tree name = make_ssa_name(TREE_TYPE(expression));
  insert_before(place, gimple_build_assign(name, expression));
  return name;
}

// Takes the result off CALL, and has it defined as VALUE just before.
void define_result_before(gcall *call, tree value) {
  tree result = gimple_call_lhs(call);
  gimple_call_set_lhs(call, NULL_TREE);
  update_stmt(call);
  insert_before(call, gimple_build_assign(result, unshare_expr(value)));
}

void remove_with_users(gimple *stmt) {
  tree result = gimple_get_lhs(stmt);
  if (result && TREE_CODE(result) == SSA_NAME)
    for (gimple *user : users(result))
      remove_with_users(user);
  remove_statement(stmt);
}

void mark_call(gcall *call, const primitive *what) {
  tree operand = gimple_call_arg(call, 0);
  marker operation = {what, operand};
  if (what->takes_struct()) {
    tree bits = build_nonstandard_integer_type(tree_to_uhwi(TYPE_SIZE(TREE_TYPE(operand))), true);
    operation.value = computed_before(call, build1(VIEW_CONVERT_EXPR, bits, unshare_expr(operand)));
    operation.aggregate = operand;
  }
  if (tree result = gimple_call_lhs(call); result && what->is_retain()) {
    if (TREE_CODE(TREE_TYPE(result)) != BOOLEAN_TYPE)
      define_result_before(call, operand);
    else if (!what->family->fails_if)
      define_result_before(call, boolean_true_node);
  }
  gcall *stand_in = build_marker(operation);
  gimple_call_set_lhs(stand_in, gimple_call_lhs(call));
  if (!what->is_retain())
    gimple_call_set_nothrow(stand_in, gimple_call_nothrow_p(call));
  replace_call(call, stand_in);
}

// Makes the test of USE compare ALIVE with false.
void rewrite_test(const primitive_use &use, tree alive) {
  const tree_code code = use.test_means_alive ? NE_EXPR : EQ_EXPR;
  gimple_stmt_iterator at = gsi_for_stmt(use.test);
  if (auto *condition = dyn_cast<gcond *>(use.test))
    gimple_cond_set_condition(condition, code, alive, boolean_false_node);
  else
    gimple_assign_set_rhs_with_ops(&at, code, alive, boolean_false_node);
  update_stmt(gsi_stmt(at));
}

void mark_inline(const primitive_use &use) {
  tree address = is_gimple_val(use.operand) ? use.operand : computed_before(use.stmt, use.operand);
  gcall *stand_in = build_marker({use.what, address});
  if (use.test)
    gimple_call_set_lhs(stand_in, make_ssa_name(boolean_type_node));
  insert_before(use.stmt, stand_in);
  if (use.test)
    rewrite_test(use, gimple_call_lhs(stand_in));
  if (use.reload)
    remove_with_users(use.reload);
  remove_with_users(use.load ? use.load : use.stmt);
}

// A pure call may read a count, and GCC would reuse its result across a retain marker.
bool is_pure_barrier(gimple *stmt) {
  return is_gimple_call(stmt) && (gimple_call_flags(stmt) & ECF_PURE) && is_barrier(stmt);
}

// `*(int *) ((char *) object + 8)` on one of OBJECTS, whose type may be unknown, could be its
// count.
bool is_untyped_access(const gimple *stmt, const std::unordered_set<tree> &objects) {
  if (!gimple_assign_single_p(stmt))
    return false;
  tree place = gimple_store_p(stmt) ? gimple_assign_lhs(stmt) : gimple_assign_rhs1(stmt);
  return TREE_CODE(place) == MEM_REF && INTEGRAL_TYPE_P(TREE_TYPE(place)) &&
         objects.count(strip_displacement(TREE_OPERAND(place, 0)).base);
}

void fence_count_accesses(const std::vector<primitive_use> &primitives) {
  std::unordered_set<const gimple *> handled;
  std::unordered_set<tree> objects;
  for (const primitive_use &use : primitives) {
    handled.insert({use.stmt, use.load, use.reload});
    objects.insert(strip_displacement(use.operand).base);
  }
  std::vector<gimple *> accesses = count_accesses(cfun);
  for (gimple *stmt : statements(cfun))
    if (is_pure_barrier(stmt) || is_untyped_access(stmt, objects))
      accesses.push_back(stmt);
  for (gimple *access : accesses)
    if (handled.insert(access).second)
      insert_before(access, build_fence());
}

std::vector<primitive_use> find_primitives(bool on_structs) {
  std::vector<primitive_use> found;
  for (gimple *stmt : statements(cfun))
    if (const auto use = recognise_primitive(stmt); use && use->what->takes_struct() == on_structs)
      found.push_back(*use);
  return found;
}

void forward_returned_arguments() {
  for (gcall *call : calls(cfun)) {
    tree result = gimple_call_lhs(call);
    if (result && harmless_call_kind(call) == model::harmless_kind::returns_argument &&
        gimple_call_num_args(call) > 0 && TREE_CODE(result) == SSA_NAME &&
        useless_type_conversion_p(TREE_TYPE(result), TREE_TYPE(gimple_call_arg(call, 0))))
      define_result_before(call, gimple_call_arg(call, 0));
  }
}

// In `length (copy (array))` the retain is what makes the consuming call harmless, so it stays.
std::unordered_set<const gimple *> retains_for_consumers() {
  std::unordered_set<const gimple *> retains;
  for (gcall *call : calls(cfun))
    if (harmless_call_kind(call) == model::harmless_kind::consumes_structs)
      for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        retains.insert(maker_of_consumed_struct(call, i));
  return retains;
}

// Whether a handle holds VALUE at STMT: it has just been read from one. After a barrier the handle
// may have given its reference up, and left the object alive with none.
bool is_held_by_handle(tree value, gimple *stmt) {
  constexpr int max_distance = 16;
  const gassign *load = defining_assignment(value);
  if (!load || gimple_assign_rhs_code(load) != COMPONENT_REF ||
      !model::is_owning_field(TREE_OPERAND(gimple_assign_rhs1(load), 1)))
    return false;
  gimple_stmt_iterator at = gsi_for_stmt(stmt);
  for (int distance = 0; distance < max_distance; distance++) {
    gsi_prev_nondebug(&at);
    if (gsi_end_p(at) && single_pred_p(gsi_bb(at)))
      at = gsi_last_nondebug_bb(single_pred(gsi_bb(at)));
    if (gsi_end_p(at) || gsi_stmt(at) == load || is_barrier(gsi_stmt(at)))
      break;
  }
  return gsi_stmt(at) == load;
}

// The edge into STMT's block, if it is taken exactly when VALUE is not null and STMT comes first.
edge null_test_before(gimple *stmt, tree value) {
  basic_block block = gimple_bb(stmt);
  if (!single_pred_p(block) || gsi_stmt(gsi_start_nondebug_after_labels_bb(block)) != stmt)
    return nullptr;
  edge path = single_pred_edge(block);
  const gcond *test = ending_condition(path->src);
  const tree_code not_null = path->flags & EDGE_TRUE_VALUE ? NE_EXPR : EQ_EXPR;
  return test && gimple_cond_code(test) == not_null && gimple_cond_lhs(test) == value &&
                 integer_zerop(gimple_cond_rhs(test))
             ? path
             : nullptr;
}

// Turns `if (p) retain (p)` into one marker, so that the branch can go. Returns whether it did.
bool absorb_null_test(gcall *call, marker operation) {
  edge path = null_test_before(call, operation.value);
  if (!path || gimple_call_lhs(call) || stmt_could_throw_p(cfun, call))
    return false;
  operation.nullable = true;
  update_marker(call, operation);
  gimple_stmt_iterator from = gsi_for_stmt(call);
  gimple_stmt_iterator to = gsi_last_bb(path->src);
  gsi_move_before(&from, &to);
  return true;
}

} // namespace

void mark_pointer_primitives() {
  const std::vector<primitive_use> primitives = find_primitives(false);
  fence_count_accesses(primitives);
  for (const primitive_use &use : primitives)
    if (use.what->stands_inline())
      mark_inline(use);
    else
      mark_call(as_a<gcall *>(use.stmt), use.what);
  forward_returned_arguments();
  update_virtual_operands();
}

bool mark_struct_primitives() {
  const std::vector<primitive_use> primitives = find_primitives(true);
  if (primitives.empty())
    return false;
  const std::unordered_set<const gimple *> needed = retains_for_consumers();
  const std::unordered_set<tree> numbers =
      options().unbox ? number_structs(cfun) : std::unordered_set<tree>();
  for (const primitive_use &use : primitives)
    if (!needed.count(use.stmt) && !numbers.count(use.operand))
      mark_call(as_a<gcall *>(use.stmt), use.what);
  update_virtual_operands();
  return true;
}

void normalise_markers() {
  bool moved = false;
  for (gcall *call : calls(cfun)) {
    std::optional<marker> operation = as_marker(call);
    if (!operation || operation->what->takes_struct())
      continue;
    const displaced_pointer origin = strip_displacement(operation->value);
    if (operation->nullable && integer_zerop(operation->value)) {
      remove_marker(call);
      continue;
    }
    // A nullable marker tests the very pointer that it was given.
    if (operation->nullable && origin.offset != 0)
      continue;
    const model::counted_family &family = *operation->what->family;
    operation->value = origin.base;
    operation->offset += origin.offset;
    operation->plain |= operation->what->is_retain() && family.starts_at_zero &&
                        !family.notifies_if && !family.fails_if &&
                        is_held_by_handle(origin.base, call);
    update_marker(call, *operation);
    moved |= absorb_null_test(call, *operation);
  }
  if (moved)
    finish_edits();
}

} // namespace rcopt
