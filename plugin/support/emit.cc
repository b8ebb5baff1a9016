// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/emit.h"

#include "support/remarks.h"
#include "support/text.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

profile_probability probability_of(odds chance) {
  if (profile_status_for_fn(cfun) == PROFILE_ABSENT)
    return profile_probability::uninitialized();
  if (chance == odds::even)
    return profile_probability::even();
  return chance == odds::likely ? profile_probability::very_likely()
                                : profile_probability::very_unlikely();
}

// The inliner expects every call to lie in a lexical scope.
location_t with_scope(location_t where) {
  return LOCATION_BLOCK(where) ? where : set_block(where, DECL_INITIAL(cfun->decl));
}

// A declaration of POSIX write(), which unlike fputs() needs no stream object.
tree write_function() {
  return build_fn_decl("write",
                       build_function_type_list(ptrdiff_type_node, integer_type_node,
                                                const_ptr_type_node, size_type_node, NULL_TREE));
}

} // namespace

emitter emitter::on_edge(edge path, location_t where) {
  free_dominance_info(CDI_DOMINATORS);
  return {split_edge(path), with_scope(where)};
}

emitter emitter::at_entry() {
  return on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION);
}

emitter emitter::before(gimple *stmt) {
  free_dominance_info(CDI_DOMINATORS);
  gimple_stmt_iterator previous = gsi_for_stmt(stmt);
  gsi_prev(&previous);
  edge path = gsi_end_p(previous) ? split_block_after_labels(gimple_bb(stmt))
                                  : split_block(gimple_bb(stmt), gsi_stmt(previous));
  return on_edge(path, gimple_location(stmt));
}

emitter emitter::after(gimple *stmt) {
  free_dominance_info(CDI_DOMINATORS);
  edge path = stmt_ends_bb_p(stmt) ? find_fallthru_edge(gimple_bb(stmt)->succs)
                                   : split_block(gimple_bb(stmt), stmt);
  return on_edge(path, gimple_location(stmt));
}

void emitter::add(gimple *stmt) {
  gimple_set_location(stmt, m_where);
  gimple_stmt_iterator end = gsi_last_bb(m_block);
  gsi_insert_after(&end, stmt, GSI_NEW_STMT);
}

void emitter::add_all(gimple_seq sequence) {
  gimple_seq_set_location(sequence, m_where);
  gimple_stmt_iterator end = gsi_last_bb(m_block);
  gsi_insert_seq_after(&end, sequence, GSI_CONTINUE_LINKING);
}

void emitter::assign(tree target, tree source) {
  add(gimple_build_assign(target, source));
}

tree emitter::compute(tree_code code, tree type, tree first, tree second) {
  tree result = make_ssa_name(type);
  if (second)
    add(gimple_build_assign(result, code, first, second));
  else if (get_gimple_rhs_class(code) == GIMPLE_SINGLE_RHS)
    assign(result, build1(code, type, first));
  else
    add(gimple_build_assign(result, code, first));
  return result;
}

tree emitter::compare(tree_code code, tree first, tree second) {
  return compute(code, boolean_type_node, first, second);
}

tree emitter::load(tree value) {
  tree result = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
  assign(result, value);
  return result;
}

tree emitter::convert(tree type, tree value) {
  return useless_type_conversion_p(type, TREE_TYPE(value)) ? value : compute(NOP_EXPR, type, value);
}

gcall *emitter::call(tree callee, const std::vector<tree> &arguments, tree result) {
  auto_vec<tree> operands;
  for (tree argument : arguments)
    operands.safe_push(argument);
  gcall *stmt = gimple_build_call_vec(callee, operands);
  gimple_call_set_lhs(stmt, result);
  gimple_call_set_nothrow(stmt, true);
  add(stmt);
  return stmt;
}

// Before GCC has estimated the profile, only a hint statement can carry the odds.
void emitter::mark_cold() {
  if (profile_status_for_fn(cfun) == PROFILE_ABSENT)
    add(gimple_build_predict(PRED_COLD_FUNCTION, NOT_TAKEN));
}

emitter::arms emitter::branch(tree condition, odds chance) {
  basic_block fork = m_block;
  basic_block join = split_edge(single_succ_edge(fork));
  basic_block taken = split_edge(single_succ_edge(fork));
  add(gimple_build_cond(NE_EXPR, condition, build_zero_cst(TREE_TYPE(condition)), NULL_TREE,
                        NULL_TREE));
  edge true_edge = single_succ_edge(fork);
  true_edge->flags = EDGE_TRUE_VALUE;
  true_edge->probability = probability_of(chance);
  taken->count = true_edge->count();
  edge false_edge = make_edge(fork, join, EDGE_FALSE_VALUE);
  false_edge->probability = true_edge->probability.invert();
  arms result = {{taken, m_where}, {split_edge(false_edge), m_where}};
  if (chance != odds::even)
    (chance == odds::likely ? result.other : result.taken).mark_cold();
  m_block = join;
  return result;
}

void emitter::jump_to(const emitter &target) {
  redirect_edge_succ(single_succ_edge(m_block), target.block());
  loops_state_set(LOOPS_NEED_FIXUP);
}

void emitter::verify(tree condition, const std::string &message) {
  const expanded_location line = expand_location(user_location(m_where));
  const std::string text =
      format("%s:%d: rcopt: verify: %s\n", line.file ? line.file : "?", line.line, message.c_str());
  emitter failure = branch(condition, odds::likely).other;
  failure.call(write_function(), {build_int_cst(integer_type_node, STDERR_FILENO),
                                  build_string_literal(text.size() + 1, text.c_str()),
                                  build_int_cst(size_type_node, text.size())});
  gimple_call_set_ctrl_altering(failure.call(builtin_decl_explicit(BUILT_IN_ABORT), {}), true);
  remove_edge(single_succ_edge(failure.block()));
  loops_state_set(LOOPS_NEED_FIXUP);
}

detour::detour(gcall *call) : m_head(emitter::before(call)), m_tail(emitter::after(call)) {
  if (tree result = gimple_call_lhs(call); result && TREE_CODE(result) == SSA_NAME) {
    m_result = create_tmp_reg(TREE_TYPE(result));
    gimple_call_set_lhs(call, m_result);
    update_stmt(call);
    m_tail.assign(result, m_result);
  }
}

void detour::skip_from(emitter arm, tree result) {
  if (m_result)
    arm.assign(m_result, result);
  arm.jump_to(m_tail);
}

tree raw_reference(tree type, tree address, HOST_WIDE_INT offset) {
  if (TYPE_ALIGN(type) > TYPE_ALIGN(ptr_type_node))
    type = build_aligned_type(type, TYPE_ALIGN(ptr_type_node));
  return build2(MEM_REF, type, address,
                build_int_cst(build_pointer_type_for_mode(char_type_node, ptr_mode, true), offset));
}

void replace_call(gcall *call, gcall *replacement) {
  gimple_stmt_iterator at = gsi_for_stmt(call);
  tree memory = gimple_vdef(call);
  unlink_stmt_vdef(call);
  gsi_replace(&at, replacement, true);
  if (memory && TREE_CODE(memory) == SSA_NAME)
    release_ssa_name(memory);
  gimple_purge_dead_eh_edges(gimple_bb(replacement));
}

tree local_of_type(tree type) {
  tree variable = create_tmp_var_raw(type, "copy");
  gimple_add_tmp_var(variable);
  TREE_ADDRESSABLE(variable) = 1;
  return variable;
}

void lend_copy(gcall *call, tree handle, tree copy) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (tree argument = gimple_call_arg(call, i);
        TREE_CODE(argument) == ADDR_EXPR && TREE_OPERAND(argument, 0) == handle)
      gimple_call_set_arg(call, i, build_fold_addr_expr(copy));
  if (gimple_call_lhs(call) == handle)
    gimple_call_set_lhs(call, copy);
  update_stmt(call);
  emitter::before(call).assign(copy, handle);
  if (!stmt_ends_bb_p(call))
    split_block(gimple_bb(call), call);
  for (edge path : successors(gimple_bb(call)))
    emitter::on_edge(path, gimple_location(call)).assign(handle, copy);
}

void remove_statement(gimple *stmt) {
  gimple_stmt_iterator at = gsi_for_stmt(stmt);
  basic_block block = gimple_bb(stmt);
  tree result = gimple_get_lhs(stmt);
  const bool defined_elsewhere =
      result && TREE_CODE(result) == SSA_NAME && SSA_NAME_DEF_STMT(result) != stmt;
  if (defined_elsewhere) {
    gimple *definition = SSA_NAME_DEF_STMT(result);
    gimple_set_lhs(stmt, is_gimple_call(stmt) ? NULL_TREE : make_ssa_name(TREE_TYPE(result)));
    SSA_NAME_DEF_STMT(result) = definition;
  }
  unlink_stmt_vdef(stmt);
  const bool could_throw = gsi_remove(&at, true);
  release_defs(stmt);
  if (could_throw)
    gimple_purge_dead_eh_edges(block);
}

void update_virtual_operands() {
  delete_unreachable_blocks();
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa);
}

void replace_load(gimple *load, tree source) {
  tree result = gimple_get_lhs(load);
  tree memory = gimple_vdef(load);
  gimple_stmt_iterator at = gsi_for_stmt(load);
  const bool fits = useless_type_conversion_p(TREE_TYPE(result), TREE_TYPE(source));
  unlink_stmt_vdef(load);
  gsi_replace(&at,
              fits ? gimple_build_assign(result, source)
                   : gimple_build_assign(result, NOP_EXPR, source),
              true);
  if (memory && TREE_CODE(memory) == SSA_NAME)
    release_ssa_name(memory);
}

void finish_edits() {
  mark_virtual_operands_for_renaming(cfun);
  cleanup_tree_cfg(TODO_update_ssa);
  if (need_ssa_update_p(cfun))
    update_ssa(TODO_update_ssa);
}

} // namespace rcopt
