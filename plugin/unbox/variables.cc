// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/variables.h"

#include "support/ranges.h"

namespace rcopt::unbox {

variable_map::variable_map() {
  for (basic_block block : blocks(cfun)) {
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at);) {
      (*this)(gimple_phi_result(at.phi()));
      remove_phi_node(&at, false);
    }
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (!is_gimple_debug(gsi_stmt(at)))
        demote(gsi_stmt(at));
  }
  // These come last, so that they have no say in the order in which variables are made.
  for (basic_block block : blocks(cfun))
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (is_gimple_debug(gsi_stmt(at)))
        demote(gsi_stmt(at));
}

variable_map::~variable_map() {
  for (const auto &[version, variable] : m_variables) {
    SSA_NAME_DEF_STMT(ssa_name(version)) = gimple_build_nop();
    release_ssa_name(ssa_name(version));
  }
}

tree variable_map::operator()(tree operand) {
  if (TREE_CODE(operand) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(operand))
    return unshare_expr(operand);
  tree &variable = m_variables[SSA_NAME_VERSION(operand)];
  if (!variable)
    variable = virtual_operand_p(operand) ? gimple_vop(cfun)
                                          : create_tmp_reg(TREE_TYPE(operand), get_name(operand));
  return variable;
}

void variable_map::demote(gimple *stmt) {
  ssa_op_iter position;
  use_operand_p use;
  def_operand_p definition;
  FOR_EACH_SSA_USE_OPERAND(use, stmt, position, SSA_OP_ALL_USES) {
    tree name = USE_FROM_PTR(use);
    SET_USE(use, virtual_operand_p(name) ? gimple_vop(cfun) : (*this)(name));
  }
  FOR_EACH_SSA_DEF_OPERAND(definition, stmt, position, SSA_OP_ALL_DEFS) {
    SET_DEF(definition, (*this)(DEF_FROM_PTR(definition)));
  }
  update_stmt(stmt);
}

basic_block copy_block(basic_block block, std::map<const gimple *, gimple *> &copies) {
  basic_block copy = create_empty_bb(EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb);
  add_bb_to_loop(copy, block->loop_father);
  copy->count = block->count;
  gimple_stmt_iterator end = gsi_start_bb(copy);
  for (gimple_stmt_iterator at = gsi_after_labels(block); !gsi_end_p(at); gsi_next(&at)) {
    gimple *stmt = gsi_stmt(at);
    if (gimple_debug_bind_p(stmt) && TREE_CODE(gimple_debug_bind_get_var(stmt)) == LABEL_DECL)
      continue;
    gimple *twin = copies[stmt] = gimple_copy(stmt);
    gsi_insert_after(&end, twin, GSI_NEW_STMT);
    maybe_duplicate_eh_stmt(twin, stmt);
  }
  for (edge path : successors(block))
    make_edge(copy, path->dest, path->flags)->probability = path->probability;
  return copy;
}

basic_block add_landing_pad(gimple *stmt, eh_region region, basic_block target) {
  basic_block thrower = gimple_bb(stmt), pad = create_empty_bb(thrower);
  add_bb_to_loop(pad, thrower->loop_father);
  eh_landing_pad landing = gen_eh_landing_pad(region);
  landing->post_landing_pad = gimple_block_label(pad);
  EH_LANDING_PAD_NR(landing->post_landing_pad) = landing->index;
  remove_stmt_from_eh_lp(stmt);
  add_stmt_to_eh_lp(stmt, landing->index);
  make_edge(thrower, pad, EDGE_EH);
  make_single_succ_edge(pad, target, EDGE_FALLTHRU);
  return pad;
}

} // namespace rcopt::unbox
