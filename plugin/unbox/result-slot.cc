// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/result-slot.h"

#include "analysis/address-walker.h"
#include "analysis/parameter-summary.h"
#include "support/ranges.h"
#include "unbox/operations.h"
#include "model/counted.h"

namespace rcopt::unbox {
namespace {

constexpr HOST_WIDE_INT max_result_bytes = 64;

// The parts of the result that are written, as their types by offset.
using piece_map = std::map<HOST_WIDE_INT, tree>;

bool add_piece(piece_map &pieces, HOST_WIDE_INT offset, tree type) {
  const HOST_WIDE_INT size = int_size_in_bytes(type);
  for (auto &[start, other] : pieces)
    if (start < offset + size && offset < start + int_size_in_bytes(other)) {
      if (start != offset || size != int_size_in_bytes(other))
        return false;
      // Members of a union. A `bool` or a `long double` does not carry all the bits of its bytes.
      if (!useless_type_conversion_p(other, type))
        other = int_mode_for_size(size * BITS_PER_UNIT, true).exists()
                    ? build_nonstandard_integer_type(size * BITS_PER_UNIT, true)
                    : NULL_TREE;
      return other;
    }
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

// Whether an object of TYPE is the same at another address. A string may point into itself.
bool is_relocatable(tree type) {
  if (!TREE_ADDRESSABLE(type) || model::is_handle_type(type))
    return true;
  if (!model::holds_handle(type))
    return false;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL && !is_relocatable(strip_array_types(TREE_TYPE(field))))
      return false;
  return true;
}

// The local structs that a pointer of WEBS is stored in, within a loop.
std::vector<tree> handles_of(const web_finder &webs) {
  std::vector<tree> handles;
  for (gimple *stmt : statements(cfun)) {
    if (!gimple_assign_single_p(stmt) || !gimple_store_p(stmt) ||
        !webs.web_of(gimple_assign_rhs1(stmt)))
      continue;
    tree base = get_base_address(gimple_assign_lhs(stmt));
    if (VAR_P(base) && auto_var_in_fn_p(base, cfun->decl) && bb_loop_depth(gimple_bb(stmt)) > 0 &&
        !TREE_THIS_VOLATILE(base) && !DECL_USER_ALIGN(base) && is_relocatable(TREE_TYPE(base)) &&
        int_size_in_bytes(TREE_TYPE(base)) > 0 &&
        int_size_in_bytes(TREE_TYPE(base)) <= max_result_bytes &&
        !std::count(handles.begin(), handles.end(), base))
      handles.push_back(base);
  }
  return handles;
}

// The calls that use the address of HANDLE, if each takes it whole and none keeps it.
std::vector<gcall *> borrowers_of(address_walker &walker, tree handle) {
  std::vector<gcall *> borrowers;
  const auto judge_use = [&](const address_use &use) -> use_verdict {
    auto *call = dyn_cast<gcall *>(use.stmt);
    if (!call)
      return use.certain && use.what != address_use::kind::comparison ? default_verdict(use)
                                                                      : address_fate::unknown;
    const bool is_whole =
        use.what == address_use::kind::call_argument
            ? TREE_CODE(use.operand) == ADDR_EXPR && TREE_OPERAND(use.operand, 0) == handle
            : gimple_call_lhs(call) == handle;
    if (!std::count(borrowers.begin(), borrowers.end(), call))
      borrowers.push_back(call);
    return is_whole && summary_verdict(use).fate == address_fate::non_escaping
               ? address_fate::non_escaping
               : address_fate::unknown;
  };
  return walker.walk(handle, judge_use).fate == address_fate::non_escaping ? borrowers
                                                                           : std::vector<gcall *>();
}

} // namespace

bool shelter_handles(const web_finder &webs) {
  address_walker walker(cfun);
  std::vector<std::pair<tree, std::vector<gcall *>>> work;
  for (tree handle : handles_of(webs))
    if (const std::vector<gcall *> borrowers = borrowers_of(walker, handle); !borrowers.empty())
      work.emplace_back(handle, borrowers);
  for (const auto &[handle, borrowers] : work) {
    tree copy = local_of_type(TREE_TYPE(handle));
    for (gcall *call : borrowers)
      lend_copy(call, handle, copy);
  }
  if (!work.empty())
    finish_edits();
  return !work.empty();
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
