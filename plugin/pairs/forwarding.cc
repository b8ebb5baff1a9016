// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/forwarding.h"

#include "analysis/identity.h"
#include "analysis/parameter-summary.h"
#include "analysis/stored-types.h"
#include "model/counted.h"
#include "support/emit.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt {
namespace {

using use_kind = address_use::kind;

// The most stores that may lie between a copy and a call.
constexpr size_t max_stores_between = 200;

// A local that is filled, field by field, from one other object of its type.
struct field_copy {
  // A pointer to the original, less the offset.
  tree source = NULL_TREE;
  HOST_WIDE_INT source_offset = 0;
  std::vector<gassign *> stores;
  std::set<HOST_WIDE_INT> filled_bytes;
  std::vector<std::pair<gcall *, unsigned>> readers;
};

// The callee reads its argument as a TYPE, so the original must be one: either the pointer SOURCE
// says so, or LOAD and the store to PLACE name the same field.
bool has_same_type(tree type, tree source, const gassign *load, tree place) {
  tree field = gimple_assign_rhs1(load);
  if (TREE_CODE(field) == COMPONENT_REF && TREE_CODE(place) == COMPONENT_REF)
    return TREE_OPERAND(field, 1) == TREE_OPERAND(place, 1);
  return SSA_NAME_IS_DEFAULT_DEF(source) && DECL_BY_REFERENCE(SSA_NAME_VAR(source)) &&
         TYPE_MAIN_VARIANT(TREE_TYPE(TREE_TYPE(source))) == TYPE_MAIN_VARIANT(type);
}

// Adds the store USE to COPY, if it copies from the same original as the others.
bool add_field(const address_use &use, tree type, field_copy &copy) {
  gassign *load = gimple_assign_single_p(use.stmt)
                      ? defining_assignment(gimple_assign_rhs1(use.stmt))
                      : nullptr;
  if (!load || !use.certain || !gimple_assign_load_p(load) || gimple_has_volatile_ops(load) ||
      copy.filled_bytes.count(*use.offset))
    return false;
  poly_int64 position;
  tree base = get_addr_base_and_unit_offset(gimple_assign_rhs1(load), &position);
  if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
    return false;
  tree source = TREE_OPERAND(base, 0);
  const HOST_WIDE_INT offset =
      position.to_constant() + int_cst_value(TREE_OPERAND(base, 1)) - *use.offset;
  if (!has_same_type(type, source, load, use.operand) ||
      (copy.source && (copy.source != source || copy.source_offset != offset)))
    return false;
  copy.source = source;
  copy.source_offset = offset;
  copy.stores.push_back(as_a<gassign *>(use.stmt));
  for (HOST_WIDE_INT byte = 0; byte < *use.size; byte++)
    copy.filled_bytes.insert(*use.offset + byte);
  return true;
}

bool add_use(const address_use &use, tree variable, field_copy &copy) {
  if (!use.offset)
    return false;
  if (use.what == use_kind::store)
    return add_field(use, TREE_TYPE(variable), copy);
  if (use.what != use_kind::call_argument)
    return use.what == use_kind::load || use.what == use_kind::end_of_life;
  copy.readers.emplace_back(as_a<gcall *>(use.stmt), use.argument);
  return TREE_CODE(use.operand) == ADDR_EXPR && *use.offset == 0 &&
         get_base_address(TREE_OPERAND(use.operand, 0)) == variable && call_only_reads(use);
}

std::optional<field_copy> as_field_copy(tree variable, address_walker &walker) {
  field_copy copy;
  const walk_result walked = walker.walk(variable, [&](const address_use &use) {
    return add_use(use, variable, copy) ? address_fate::non_escaping : address_fate::unknown;
  });
  const bool complete = static_cast<HOST_WIDE_INT>(copy.filled_bytes.size()) ==
                        int_size_in_bytes(TREE_TYPE(variable));
  return walked.fate == address_fate::non_escaping && complete ? std::optional(copy) : std::nullopt;
}

// The original lies neither in its copy nor, if a parameter points to it, in any other local.
bool writes_other_local(const gimple *stmt, const gassign *store, tree source) {
  tree base = is_gimple_assign(stmt) ? get_base_address(gimple_assign_lhs(stmt)) : NULL_TREE;
  return base && auto_var_in_fn_p(base, cfun->decl) &&
         (base == get_base_address(gimple_assign_lhs(store)) || SSA_NAME_IS_DEFAULT_DEF(source));
}

// Whether the original of what STORE copies stays as it is until CALL has returned.
bool lasts_through(gassign *store, tree source, gcall *call) {
  const gassign *load = defining_assignment(gimple_assign_rhs1(store));
  // The load may alias everything. The store has the true type of the field.
  tree ref = unshare_expr(gimple_assign_rhs1(load));
  if (TREE_CODE(ref) == MEM_REF)
    TREE_OPERAND(ref, 1) =
        fold_convert(build_pointer_type(TREE_TYPE(gimple_assign_lhs(store))), TREE_OPERAND(ref, 1));
  std::vector<tree> states = {gimple_vuse(call)};
  std::unordered_set<tree> seen = {gimple_vuse(load)};
  while (!states.empty()) {
    tree state = states.back();
    states.pop_back();
    if (!state || !seen.insert(state).second)
      continue;
    gimple *change = SSA_NAME_DEF_STMT(state);
    if (auto *phi = dyn_cast<gphi *>(change))
      for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
        states.push_back(gimple_phi_arg_def(phi, i));
    else if (gimple_nop_p(change) || seen.size() > max_stores_between ||
             (!writes_other_local(change, store, source) && may_overwrite(change, ref)))
      return false;
    else
      states.push_back(gimple_vuse(change));
  }
  return gimple_vuse(call) && !may_overwrite(call, ref);
}

bool is_legal(const field_copy &copy) {
  for (const auto &[call, position] : copy.readers)
    for (gassign *store : copy.stores)
      if (!dominated_by_p(CDI_DOMINATORS, gimple_bb(call), gimple_bb(store)) ||
          !lasts_through(store, copy.source, call))
        return false;
  return true;
}

void pass_original(const field_copy &copy) {
  for (const auto &[call, position] : copy.readers) {
    tree type = TREE_TYPE(gimple_call_arg(call, position));
    tree original = emitter::before(call).compute(POINTER_PLUS_EXPR, type, copy.source,
                                                  size_int(copy.source_offset));
    gimple_call_set_arg(call, position, original);
    update_stmt(call);
  }
}

// The handles whose addresses are passed to calls. Another class may have been put together from
// the members of a different one, and its original may be overwritten by an object of another type,
// which alias sets do not show. A handle must first be destroyed, and that is a barrier.
std::vector<tree> passed_variables() {
  std::vector<tree> variables;
  std::unordered_set<tree> seen;
  for (gcall *call : calls(cfun))
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
      if (tree argument = gimple_call_arg(call, i); TREE_CODE(argument) == ADDR_EXPR) {
        tree base = get_base_address(TREE_OPERAND(argument, 0));
        if (VAR_P(base) && auto_var_in_fn_p(base, cfun->decl) &&
            model::is_handle_type(TREE_TYPE(base)) && seen.insert(base).second)
          variables.push_back(base);
      }
  return variables;
}

} // namespace

void forward_copied_handles() {
  address_walker walker(cfun);
  std::vector<field_copy> chosen;
  calculate_dominance_info(CDI_DOMINATORS);
  for (tree variable : passed_variables())
    if (const std::optional<field_copy> copy = as_field_copy(variable, walker);
        copy && is_legal(*copy) &&
        may_transform(copy->readers.front().first, "pass a handle in place of its copy")) {
      remark_optimized(copy->readers.front().first, "passes a handle in place of its copy");
      chosen.push_back(*copy);
    }
  std::for_each(chosen.begin(), chosen.end(), pass_original);
  if (!chosen.empty())
    finish_edits();
}

} // namespace rcopt
