// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/preparation.h"

#include "support/ranges.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

constexpr size_t max_fields = 12;

using field_list = std::vector<std::pair<HOST_WIDE_INT, tree>>;

// Adds the scalar fields of a TYPE at OFFSET. Fails if it has any other kind of data.
bool collect_fields(tree type, HOST_WIDE_INT offset, field_list &fields) {
  if (is_gimple_reg_type(type)) {
    fields.emplace_back(offset, TYPE_MAIN_VARIANT(type));
    return fields.size() <= max_fields && !TYPE_VOLATILE(type);
  }
  if (TREE_CODE(type) != RECORD_TYPE || TYPE_PACKED(type) || TYPE_REVERSE_STORAGE_ORDER(type))
    return false;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL &&
        (DECL_BIT_FIELD_TYPE(field) || DECL_PACKED(field) ||
         !tree_fits_shwi_p(DECL_FIELD_OFFSET(field)) ||
         !collect_fields(TREE_TYPE(field), offset + int_byte_position(field), fields)))
      return false;
  return true;
}

bool lies_in_web(tree reference, const web_finder &webs) {
  tree base = get_base_address(reference);
  return base && TREE_CODE(base) == MEM_REF && webs.web_of(TREE_OPERAND(base, 0));
}

// The field of TYPE at OFFSET in the struct REFERENCE, or null if that is not at a fixed place.
tree field_of(tree reference, HOST_WIDE_INT offset, tree type) {
  poly_int64 start;
  tree base = get_addr_base_and_unit_offset(reference, &start);
  if (!base || !start.is_constant() || !(DECL_P(base) || TREE_CODE(base) == MEM_REF) ||
      get_object_alignment(reference) < TYPE_ALIGN(type))
    return NULL_TREE;
  offset += start.to_constant();
  if (DECL_P(base))
    return raw_reference(type, build_fold_addr_expr(base), offset);
  return raw_reference(type, unshare_expr(TREE_OPERAND(base, 0)),
                       offset + mem_ref_offset(base).force_shwi().to_constant());
}

bool split_copy(gimple *copy) {
  field_list fields;
  if (!collect_fields(TREE_TYPE(gimple_assign_lhs(copy)), 0, fields))
    return false;
  tree source = gimple_assign_rhs1(copy);
  std::vector<std::pair<tree, tree>> moves;
  for (const auto &[offset, type] : fields) {
    moves.emplace_back(field_of(gimple_assign_lhs(copy), offset, type),
                       TREE_CODE(source) == CONSTRUCTOR ? build_zero_cst(type)
                                                        : field_of(source, offset, type));
    if (!moves.back().first || !moves.back().second)
      return false;
  }
  emitter code = emitter::before(copy);
  for (const auto &[target, content] : moves)
    code.assign(target, code.load(content));
  remove_statement(copy);
  return true;
}

} // namespace

void split_struct_copies(const web_finder &webs) {
  bool changed = false;
  for (gimple *stmt : statements(cfun))
    if (gimple_assign_single_p(stmt) && !gimple_has_volatile_ops(stmt) &&
        AGGREGATE_TYPE_P(TREE_TYPE(gimple_assign_lhs(stmt))) &&
        (lies_in_web(gimple_assign_lhs(stmt), webs) || lies_in_web(gimple_assign_rhs1(stmt), webs)))
      changed |= split_copy(stmt);
  if (changed)
    update_virtual_operands();
}

void split_after_operations() {
  free_dominance_info(CDI_DOMINATORS);
  for (gcall *call : calls(cfun))
    if (is_operation(call)) {
      edge onward = stmt_ends_bb_p(call) ? find_fallthru_edge(gimple_bb(call)->succs)
                                         : split_block(gimple_bb(call), call);
      if (!single_pred_p(onward->dest) || !gimple_seq_empty_p(phi_nodes(onward->dest)))
        split_edge(onward);
    }
}

} // namespace rcopt::unbox
