// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/result-slot.h"

#include "analysis/address-walker.h"
#include "support/ranges.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

constexpr HOST_WIDE_INT max_result_bytes = 64;

// The parts of the result that are written, as their types by offset.
using piece_map = std::map<HOST_WIDE_INT, tree>;

bool add_piece(piece_map &pieces, HOST_WIDE_INT offset, tree type) {
  const HOST_WIDE_INT size = int_size_in_bytes(type);
  for (const auto &[start, other] : pieces)
    if (start < offset + size && offset < start + int_size_in_bytes(other))
      return start == offset && size == int_size_in_bytes(other);
  pieces[offset] = TYPE_MAIN_VARIANT(type);
  return true;
}

bool add_words(piece_map &pieces, HOST_WIDE_INT offset, const model::box_family &family) {
  for (const model::scalar word : family.words) {
    if (!add_piece(pieces, offset, type_of(word)))
      return false;
    offset += int_size_in_bytes(type_of(word));
  }
  return true;
}

// Only what was written is copied out, because the caller may have put something in the padding.
bool note_use(const address_use &use, piece_map &pieces) {
  using kind = address_use::kind;
  if (use.what == kind::load || use.what == kind::end_of_life || use.what == kind::returned)
    return use.what != kind::returned || use.offset == 0;
  if (!use.offset || !use.certain)
    return false;
  if (auto *call = dyn_cast<gcall *>(use.stmt)) {
    const model::box_family *family = family_at(call);
    tree result = gimple_call_lhs(call);
    return family && family->is_struct() && !(result && POINTER_TYPE_P(TREE_TYPE(result))) &&
           (use.what != kind::call_argument ||
            operations_at(call)[0]->parameters[use.argument].kind) &&
           add_words(pieces, *use.offset, *family);
  }
  tree type = TREE_TYPE(use.operand);
  return use.what == kind::store && is_gimple_reg_type(type) &&
         use.size == int_size_in_bytes(type) && !contains_bitfld_component_ref_p(use.operand) &&
         add_piece(pieces, *use.offset, type);
}

void redirect_uses(tree slot, tree local) {
  tree address = make_ssa_name(TREE_TYPE(slot));
  imm_use_iterator position;
  gimple *user;
  FOR_EACH_IMM_USE_STMT(user, position, slot) {
    if (is_a<greturn *>(user))
      continue;
    use_operand_p use;
    FOR_EACH_IMM_USE_ON_STMT(use, position) {
      SET_USE(use, address);
    }
    update_stmt(user);
  }
  emitter::at_entry().assign(address, build_fold_addr_expr(local));
}

} // namespace

tree local_of_type(tree type) {
  tree variable = create_tmp_var_raw(type, "box");
  gimple_add_tmp_var(variable);
  TREE_ADDRESSABLE(variable) = 1;
  return variable;
}

bool localise_result() {
  tree result = DECL_RESULT(cfun->decl);
  tree slot = DECL_BY_REFERENCE(result) ? ssa_default_def(cfun, result) : NULL_TREE;
  const HOST_WIDE_INT size = slot ? int_size_in_bytes(TREE_TYPE(TREE_TYPE(slot))) : 0;
  piece_map pieces;
  const auto judge_use = [&](const address_use &use) -> use_verdict {
    return note_use(use, pieces) ? address_fate::non_escaping : address_fate::unknown;
  };
  if (size <= 0 || size > max_result_bytes ||
      address_walker(cfun).walk(slot, judge_use).fate != address_fate::non_escaping ||
      pieces.empty())
    return false;
  tree local = local_of_type(TREE_TYPE(TREE_TYPE(slot)));
  redirect_uses(slot, local);
  for (edge path : predecessors(EXIT_BLOCK_PTR_FOR_FN(cfun))) {
    emitter code = emitter::before(last_statement(path->src));
    for (const auto &[offset, type] : pieces)
      code.assign(raw_reference(type, slot, offset),
                  code.load(raw_reference(type, build_fold_addr_expr(local), offset)));
  }
  finish_edits();
  return true;
}

} // namespace rcopt::unbox
