// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/polish.h"

#include "cow/storage.h"
#include "support/emit.h"
#include "support/ranges.h"
#include "analysis/identity.h"

namespace rcopt::cow {
namespace {

// How far the definitions of an offset are followed.
constexpr int max_offset_depth = 8;

// The load that NAME is a copy or a conversion of, or null.
gassign *load_behind(tree name) {
  gassign *step = defining_assignment(name);
  while (step && (gimple_assign_ssa_name_copy_p(step) || gimple_assign_cast_p(step)))
    step = defining_assignment(gimple_assign_rhs1(step));
  return step && gimple_assign_load_p(step) ? step : nullptr;
}

// An offset as the sum of a part that a header gives and the rest, both of type sizetype.
struct offset_parts {
  tree from_header;
  tree rest;
};

std::optional<offset_parts> split_offset(tree offset, const loop *cycle, int depth) {
  gassign *step = defining_assignment(offset);
  if (!step || depth > max_offset_depth)
    return std::nullopt;
  if (gassign *load = load_behind(offset)) {
    if (!(field_accessed_by(gimple_assign_rhs1(load)).roles & model::cow_header) ||
        flow_bb_inside_loop_p(cycle, gimple_bb(load)))
      return std::nullopt;
    return offset_parts{offset, size_zero_node};
  }
  const tree_code code = gimple_assign_rhs_code(step);
  tree first = gimple_assign_rhs1(step);
  tree second = gimple_assign_rhs2(step);
  if (code == MULT_EXPR && CONSTANT_CLASS_P(second))
    if (const auto parts = split_offset(first, cycle, depth + 1))
      return offset_parts{fold_build2(code, sizetype, parts->from_header, second),
                          fold_build2(code, sizetype, parts->rest, second)};
  if (code == PLUS_EXPR)
    for (const auto &[one, other] : {std::pair(first, second), std::pair(second, first)})
      if (const auto parts = split_offset(one, cycle, depth + 1))
        return offset_parts{parts->from_header, fold_build2(code, sizetype, parts->rest, other)};
  return std::nullopt;
}

// Turns `d + (d->offset + 4 * i)` into `(d + d->offset) + 4 * i`, whose first part GCC can move
// out of the loop. That part is added as integers, or GCC would regroup the sum as it was.
void regroup_element_address(gassign *sum) {
  const loop *cycle = gimple_bb(sum)->loop_father;
  if (gimple_assign_rhs_code(sum) != POINTER_PLUS_EXPR || !loop_outer(cycle))
    return;
  const std::optional<offset_parts> parts = split_offset(gimple_assign_rhs2(sum), cycle, 0);
  if (!parts)
    return;
  gimple_stmt_iterator at = gsi_for_stmt(sum);
  const auto emit = [&](tree expression) {
    return force_gimple_operand_gsi(&at, expression, true, NULL_TREE, true, GSI_SAME_STMT);
  };
  tree header = emit(build1(NOP_EXPR, sizetype, unshare_expr(gimple_assign_rhs1(sum))));
  tree first = emit(build2(PLUS_EXPR, sizetype, header, emit(parts->from_header)));
  gimple_assign_set_rhs1(sum, emit(build1(NOP_EXPR, TREE_TYPE(gimple_assign_lhs(sum)), first)));
  gimple_assign_set_rhs2(sum, emit(parts->rest));
  update_stmt(sum);
}

bool is_integer_element(tree name) {
  gassign *load = load_behind(name);
  return load && INTEGRAL_TYPE_P(TREE_TYPE(name)) &&
         origin_of_reference(gimple_assign_rhs1(load)).what == origin::kind::own_storage;
}

// Whether ARGUMENT is what CHOICE gave in the iteration before, as in
//   best = better ? i : best;
// Such a choice mostly goes one way, which suits a branch.
bool is_carried(tree argument, gphi *choice) {
  std::vector<tree> names = {gimple_phi_result(choice)};
  for (size_t i = 0; i < names.size(); i++)
    for (gimple *user : users(names[i]))
      if (is_a<gphi *>(user) && gimple_bb(user)->loop_father == gimple_bb(choice)->loop_father &&
          !std::count(names.begin(), names.end(), gimple_phi_result(user)))
        names.push_back(gimple_phi_result(user));
  return std::count(names.begin(), names.end(), argument);
}

// The only PHI that tells the edges A and B apart, or null.
gphi *sole_choice(edge a, edge b) {
  gphi *found = nullptr;
  for (gphi *phi : phis(a->dest))
    if (!operand_equal_p(PHI_ARG_DEF_FROM_EDGE(phi, a), PHI_ARG_DEF_FROM_EDGE(phi, b)) &&
        std::exchange(found, phi))
      return nullptr;
  return found;
}

// `if (heap[child] < heap[child + 1]) ++child;` compiles to a conditional move as long as the next
// check keeps GCC from reusing the two elements. Without the check it would become a branch that
// no processor can predict, so the choice is made explicit.
void keep_conditional_move(gcond *test) {
  if (!is_integer_element(gimple_cond_lhs(test)) || !is_integer_element(gimple_cond_rhs(test)))
    return;
  std::array<edge, 2> arms;
  extract_true_false_edges_from_block(gimple_bb(test), &arms[0], &arms[1]);
  for (edge &arm : arms)
    if (single_pred_p(arm->dest) && single_succ_p(arm->dest) && empty_block_p(arm->dest))
      arm = single_succ_edge(arm->dest);
  gphi *choice = arms[0]->dest == arms[1]->dest ? sole_choice(arms[0], arms[1]) : nullptr;
  if (!choice || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_phi_result(choice))))
    return;
  tree if_true = PHI_ARG_DEF_FROM_EDGE(choice, arms[0]);
  tree if_false = PHI_ARG_DEF_FROM_EDGE(choice, arms[1]);
  if (is_carried(if_true, choice) || is_carried(if_false, choice))
    return;
  tree holds = make_ssa_name(boolean_type_node);
  tree chosen = make_ssa_name(TREE_TYPE(gimple_phi_result(choice)));
  gimple_stmt_iterator at = gsi_for_stmt(test);
  for (gassign *stmt : {gimple_build_assign(holds, gimple_cond_code(test), gimple_cond_lhs(test),
                                            gimple_cond_rhs(test)),
                        gimple_build_assign(chosen, COND_EXPR, holds, if_true, if_false)}) {
    gimple_set_location(stmt, gimple_location(test));
    gsi_insert_before(&at, stmt, GSI_SAME_STMT);
  }
  for (edge arm : arms)
    SET_PHI_ARG_DEF(choice, arm->dest_idx, chosen);
  gimple_cond_make_true(test);
  update_stmt(test);
}

} // namespace

void polish_copies(const statement_set &copied) {
  std::vector<gimple *> body = statements(cfun);
  body.erase(
      std::remove_if(body.begin(), body.end(), [&](gimple *stmt) { return !copied.count(stmt); }),
      body.end());
  for (gimple *stmt : body)
    if (auto *test = dyn_cast<gcond *>(stmt))
      keep_conditional_move(test);
  for (gimple *stmt : body)
    if (auto *assignment = dyn_cast<gassign *>(stmt))
      regroup_element_address(assignment);
    // A plain load is no barrier to GCC. One that orders other accesses must stay as it is.
    else if (is_count_load(stmt) && !is_ordered(stmt) && !stmt_could_throw_p(cfun, stmt))
      replace_load(stmt, count_in_memory(stmt));
}

} // namespace rcopt::cow
