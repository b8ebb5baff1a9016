// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/interference.h"

#include "analysis/callees.h"
#include "cow/checks.h"
#include "cow/storage.h"

namespace rcopt::cow {
namespace {

// How many definitions may lie between a count and the first pointer that leads to it.
constexpr int max_route_length = 24;

tree source_of(const gimple *load) {
  return gimple_assign_rhs1(load);
}

gimple *defining_load(tree pointer) {
  while (TREE_CODE(pointer) == SSA_NAME &&
         gimple_assign_ssa_name_copy_p(SSA_NAME_DEF_STMT(pointer)))
    pointer = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
  return TREE_CODE(pointer) == SSA_NAME && gimple_assign_load_p(SSA_NAME_DEF_STMT(pointer))
             ? SSA_NAME_DEF_STMT(pointer)
             : nullptr;
}

bool is_as_wide_as_pointer(tree type) {
  const HOST_WIDE_INT size = int_size_in_bytes(type);
  return size < 0 || size >= int_size_in_bytes(ptr_type_node);
}

// A route is the program's own pointer, which it may keep among elements and change through a
// union.
bool may_change_route(tree target, tree route) {
  return is_as_wide_as_pointer(TREE_TYPE(target)) || is_overlaid(target) || is_overlaid(route) ||
         origin_of_reference(target).what != origin::kind::own_storage ||
         origin_of_reference(route).what == origin::kind::own_storage ||
         get_base_address(target) == get_base_address(route);
}

// GCC allows for a parameter that points at the slot for the function's own result. No program can
// count on that, since the result need not be built in place.
bool is_apart_as_result(tree result, tree other) {
  tree object = local_object_of(result);
  if (!object || DECL_P(object) || local_object_of(other) == object)
    return false;
  tree base = get_base_address(other);
  return DECL_P(base) ||
         (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME &&
          SSA_NAME_IS_DEFAULT_DEF(TREE_OPERAND(base, 0)));
}

bool are_apart(tree a, tree b) {
  return is_apart_as_result(a, b) || is_apart_as_result(b, a) || !refs_may_alias_p(a, b);
}

// Whether the container that METHOD is called on may overlap REFERENCE.
bool receiver_may_overlap(gcall *method, tree reference) {
  tree pointer_type = parameter_type(method, 0);
  if (!pointer_type || !POINTER_TYPE_P(pointer_type) || !COMPLETE_TYPE_P(TREE_TYPE(pointer_type)))
    return true;
  tree address = gimple_call_arg(method, 0);
  if (gimple *step = TREE_CODE(address) == SSA_NAME ? SSA_NAME_DEF_STMT(address) : nullptr;
      step && is_gimple_assign(step) && gimple_assign_rhs_code(step) == ADDR_EXPR)
    return !are_apart(TREE_OPERAND(gimple_assign_rhs1(step), 0), reference);
  return !are_apart(
      fold_build2(MEM_REF, TREE_TYPE(pointer_type), address, build_int_cst(pointer_type, 0)),
      reference);
}

} // namespace

std::vector<gimple *> owners_of(const gimple *load) {
  tree pointer = pointer_read_through(load);
  if (!pointer)
    return {};
  std::vector<gimple *> owners;
  if (auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(pointer)))
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
      owners.push_back(defining_load(gimple_phi_arg_def(phi, i)));
  else
    owners.push_back(defining_load(pointer));
  if (std::count(owners.begin(), owners.end(), nullptr))
    return {};
  return owners;
}

interference::interference(const std::vector<gimple *> &count_loads) {
  for (gimple *load : count_loads)
    if (tree pointer = pointer_read_through(load))
      note_routes_to(pointer, 0);
}

void interference::note_routes_to(tree pointer, int depth) {
  gimple *definition = SSA_NAME_DEF_STMT(pointer);
  if (depth > max_route_length || !POINTER_TYPE_P(TREE_TYPE(pointer)) ||
      (!is_gimple_assign(definition) && !is_a<gphi *>(definition)) ||
      !m_routes.insert(definition).second)
    return;
  ssa_op_iter iterator;
  use_operand_p use;
  FOR_EACH_PHI_OR_STMT_USE(use, definition, iterator, SSA_OP_USE) {
    if (TREE_CODE(USE_FROM_PTR(use)) == SSA_NAME)
      note_routes_to(USE_FROM_PTR(use), depth + 1);
  }
}

load_kind interference::classify(gimple *load) const {
  if (is_count_load(load))
    return load_kind::count;
  const unsigned roles = field_accessed_by(source_of(load)).roles;
  if (roles & model::cow_handle)
    return load_kind::handle;
  if (roles & model::cow_header)
    return load_kind::header;
  if (m_routes.count(load) || (roles & model::cow_elements))
    return load_kind::route;
  return origin_of_reference(source_of(load)).what == origin::kind::table ? load_kind::table
                                                                          : load_kind::other;
}

load_kind interference::kind_of(gimple *load) {
  const auto known = m_kinds.find(load);
  return known != m_kinds.end() ? known->second : m_kinds[load] = classify(load);
}

// Whether writing data that is no pointer at TARGET may change the bookkeeping that LOAD reads.
// WIDE data is large enough to be a field of a handle.
bool interference::bytes_may_change(const origin &target, bool wide, gimple *load) {
  const load_kind kind = kind_of(load);
  if (target.what == origin::kind::foreign)
    // A `char *` may point at anything, and a library may hand out references into its tables.
    return !target.typed || kind == load_kind::table;
  if (target.what != origin::kind::own_storage)
    return true;
  if (target.typed || kind != load_kind::handle)
    return false;
  // The elements may themselves be handles, as in `swap(rows[i], rows[j])`.
  return wide || (target.header && target.header == origin_of_reference(source_of(load)).header);
}

bool interference::store_may_change(gimple *store, gimple *load) {
  if (is_gimple_call(load))
    return false;
  if (!stmt_may_clobber_ref_p(store, source_of(load)))
    return false;
  tree target = gimple_get_lhs(store);
  if (kind_of(load) == load_kind::other)
    return true;
  if (may_carry_handle(target))
    return !are_apart(target, source_of(load));
  if (kind_of(load) == load_kind::route)
    return may_change_route(target, source_of(load));
  if (is_plain_member(target))
    return false;
  tree variable = get_base_address(target);
  if (DECL_P(variable) && variable == get_base_address(source_of(load)))
    return true;
  return bytes_may_change(origin_of_reference(target), is_as_wide_as_pointer(TREE_TYPE(target)),
                          load);
}

bool interference::oracle_may_change(gcall *call, gimple *load) {
  if (!is_gimple_call(load))
    return stmt_may_clobber_ref_p(call, source_of(load));
  ao_ref count;
  ao_ref_init_from_ptr_and_size(&count, gimple_call_arg(load, 0),
                                TYPE_SIZE_UNIT(TREE_TYPE(gimple_call_lhs(load))));
  count.ref_alias_set = count.base_alias_set = m_atomic_set;
  return call_may_clobber_ref_p_1(call, &count);
}

bool interference::argument_may_change(gcall *call, unsigned position, gimple *load) {
  tree argument = gimple_call_arg(call, position);
  if (!POINTER_TYPE_P(TREE_TYPE(argument)) || integer_zerop(argument))
    return false;
  tree declared = parameter_type(call, position);
  tree pointee = declared && POINTER_TYPE_P(declared) ? TREE_TYPE(declared) : void_type_node;
  if (TYPE_READONLY(pointee))
    return false;
  if (kind_of(load) == load_kind::route || POINTER_TYPE_P(pointee))
    return true;
  if (RECORD_OR_UNION_TYPE_P(pointee) && COMPLETE_TYPE_P(pointee))
    return !families_in(pointee).empty();
  return bytes_may_change(origin_of_pointer(argument), true, load);
}

// A built-in or a harmless function reaches only what it is given. GCC is more careful: it takes an
// `int` of a header for errno, and memset for a store of any type.
bool interference::library_call_may_change(gcall *call, gimple *load) {
  attr_fnspec effects = gimple_call_fnspec(call);
  const bool plain_builtin = gimple_call_builtin_p(call, BUILT_IN_NORMAL) && effects.known_p() &&
                             !effects.global_memory_written_p();
  if (!plain_builtin && harmless_call_kind(call) != model::harmless_kind::plain)
    return true;
  // Its result may share a buffer with an argument.
  if (!families_in(gimple_call_return_type(call)).empty() ||
      (RECORD_OR_UNION_TYPE_P(gimple_call_return_type(call)) &&
       !COMPLETE_TYPE_P(gimple_call_return_type(call))))
    return true;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (argument_may_change(call, i, load))
      return true;
  return false;
}

bool interference::handle_is_out_of_reach(gcall *call, tree handle_field) {
  if (model::is_isolated_method(gimple_call_fndecl(call)) &&
      !receiver_may_overlap(call, handle_field))
    return true;
  const model::cow_field field = field_accessed_by(handle_field);
  tree object = local_object_of(handle_field);
  return object && (field.roles & model::cow_handle) && !field.family->classes.empty() &&
         m_privacy.is_hidden_from(object, call);
}

bool interference::call_may_change(gcall *call, gimple *load) {
  const load_kind kind = kind_of(load);
  if (gimple_store_p(call) && store_may_change(call, load) &&
      refs_may_alias_p(gimple_call_lhs(call), source_of(load)))
    return true;
  if (!oracle_may_change(call, load))
    return false;
  if (kind == load_kind::other)
    return true;
  if (!library_call_may_change(call, load))
    return false;
  if (kind == load_kind::handle || kind == load_kind::route)
    return !handle_is_out_of_reach(call, source_of(load));
  // Only an owner can add an owner, and none writes to a header that it shares.
  const std::vector<gimple *> owners = owners_of(load);
  return kind == load_kind::table || owners.empty() ||
         std::any_of(owners.begin(), owners.end(), [&](gimple *owner) {
           return kind_of(owner) != load_kind::handle ||
                  !handle_is_out_of_reach(call, source_of(owner));
         });
}

bool interference::find_out(gimple *writer, gimple *load) {
  const load_kind kind = kind_of(load);
  if (is_count_load(writer))
    return kind == load_kind::other && is_ordered(writer);
  if (!is_gimple_assign(writer) && !is_gimple_call(writer))
    return true;
  if (kind == load_kind::count || (kind == load_kind::header && is_gimple_call(writer)))
    for (gimple *owner : owners_of(load))
      if (hands_on_header(writer, source_of(owner)))
        return true;
  return is_gimple_call(writer) ? call_may_change(as_a<gcall *>(writer), load)
                                : store_may_change(writer, load);
}

bool interference::may_change(gimple *writer, gimple *load) {
  if (!gimple_vdef(writer))
    return false;
  const auto [answer, is_new] = m_answers.try_emplace({writer, load});
  if (is_new)
    answer->second = find_out(writer, load);
  return answer->second;
}

bool interference::disturbs(gimple *writer, gimple *count_load) {
  const std::vector<gimple *> owners = owners_of(count_load);
  return may_change(writer, count_load) ||
         std::any_of(owners.begin(), owners.end(),
                     [&](gimple *owner) { return may_change(writer, owner); });
}

} // namespace rcopt::cow
