// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/count-fields.h"

#include "analysis/address-walker.h"
#include "analysis/identity.h"
#include "support/ranges.h"
#include "analysis/updates.h"

namespace rcopt {
namespace {

// The count field among the components of the memory reference REF, or null.
tree count_field_in(tree ref) {
  for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
    if (TREE_CODE(ref) == COMPONENT_REF && model::family_counted_in(TREE_OPERAND(ref, 1)))
      return TREE_OPERAND(ref, 1);
  return NULL_TREE;
}

// The count field that lies in the SIZE bytes at OFFSET of an object of TYPE, or null.
tree count_field_within(tree type, HOST_WIDE_INT offset, HOST_WIDE_INT size) {
  if (TREE_CODE(type) == ARRAY_TYPE)
    return count_field_within(TREE_TYPE(type), 0, int_size_in_bytes(TREE_TYPE(type)));
  if (!RECORD_OR_UNION_TYPE_P(type))
    return NULL_TREE;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL || !tree_fits_shwi_p(byte_position(field)))
      continue;
    const HOST_WIDE_INT start = int_byte_position(field);
    if (start >= offset + size || start + int_size_in_bytes(TREE_TYPE(field)) <= offset)
      continue;
    if (model::family_counted_in(field))
      return field;
    if (tree inner = count_field_within(TREE_TYPE(field), offset - start, size))
      return inner;
  }
  return NULL_TREE;
}

bool contains_count(tree type) {
  static std::unordered_map<unsigned, bool> cache;
  if (!AGGREGATE_TYPE_P(type) || !COMPLETE_TYPE_P(type))
    return false;
  const auto [entry, is_new] = cache.try_emplace(TYPE_UID(type));
  if (is_new)
    entry->second = count_field_within(type, 0, int_size_in_bytes(type));
  return entry->second;
}

bool is_count_address(tree operand) {
  return operand && TREE_CODE(operand) == ADDR_EXPR && count_field_in(TREE_OPERAND(operand, 0));
}

// Whether the address that STMT takes of the count FIELD gets beyond GCC's atomic builtins, or for
// a private one, beyond the helpers of its class.
bool lets_count_address_out(gimple *stmt, tree field, address_walker &walker) {
  const auto is_helper = [field](const gimple *user) {
    return is_gimple_call(user) && (TREE_PRIVATE(field) || TREE_PROTECTED(field) ||
                                    gimple_call_builtin_p(user, BUILT_IN_NORMAL));
  };
  const auto judge = [&](const address_use &use) -> use_verdict {
    if (use.what != address_use::kind::call_argument)
      return default_verdict(use);
    return is_helper(use.stmt) ? address_fate::non_escaping : address_fate::pointer_escape;
  };
  if (is_helper(stmt))
    return false;
  return !is_gimple_assign(stmt) || TREE_CODE(gimple_assign_lhs(stmt)) != SSA_NAME ||
         walker.walk(gimple_assign_lhs(stmt), judge).fate != address_fate::non_escaping;
}

using width_set = std::set<HOST_WIDE_INT>;

void add_exposed_widths(function *fn, width_set &widths) {
  address_walker walker(fn);
  for (gimple *stmt : statements(fn))
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
      tree field = is_count_address(gimple_op(stmt, i))
                       ? count_field_in(TREE_OPERAND(gimple_op(stmt, i), 0))
                       : NULL_TREE;
      if (field && INTEGRAL_TYPE_P(TREE_TYPE(field)) && lets_count_address_out(stmt, field, walker))
        widths.insert(int_size_in_bytes(TREE_TYPE(field)));
    }
}

tree note_address_in_initialiser(tree *part, int *, void *widths) {
  if (is_count_address(*part))
    static_cast<width_set *>(widths)->insert(int_size_in_bytes(TREE_TYPE(TREE_OPERAND(*part, 0))));
  return NULL_TREE;
}

// The widths of the integer counts whose addresses this translation unit passes around.
width_set find_exposed_widths() {
  width_set widths;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (function *fn = DECL_STRUCT_FUNCTION(node->decl); fn && gimple_in_ssa_p(fn))
      add_exposed_widths(fn, widths);
  }
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE(variable) {
    walk_tree(&DECL_INITIAL(variable->decl), note_address_in_initialiser, &widths, nullptr);
  }
  return widths;
}

// As through a pointer to a member.
bool lies_somewhere_in_counted_object(tree pointer) {
  const gassign *sum = defining_assignment(pointer);
  return sum && gimple_assign_rhs_code(sum) == POINTER_PLUS_EXPR &&
         contains_count(TREE_TYPE(TREE_TYPE(gimple_assign_rhs1(sum))));
}

// *(long *) object, or *counter where a count's address may have come from elsewhere.
bool may_be_unnamed_count(tree ref) {
  static const width_set exposed_widths = find_exposed_widths();
  if (TREE_CODE(ref) != MEM_REF || TREE_CODE(TREE_OPERAND(ref, 0)) != SSA_NAME)
    return false;
  const HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(ref));
  const displaced_pointer place = strip_displacement(TREE_OPERAND(ref, 0));
  tree object = TREE_TYPE(TREE_TYPE(place.base));
  return (INTEGRAL_TYPE_P(TREE_TYPE(ref)) &&
          (exposed_widths.count(size) || lies_somewhere_in_counted_object(place.base))) ||
         (contains_count(object) &&
          count_field_within(object, place.offset + int_cst_value(TREE_OPERAND(ref, 1)), size));
}

bool shares_union_with_count(tree ref) {
  for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
    if (tree outer = TREE_TYPE(TREE_OPERAND(ref, 0));
        TREE_CODE(outer) == UNION_TYPE && contains_count(outer))
      return true;
  return false;
}

// A constructor sets the count of an object that nothing else holds yet. It may go on to take a
// reference to `this` and read the count, so only a store or a constructor's call qualifies.
bool initialises_own_count(const gimple *access, tree ref, function *fn) {
  tree base = get_base_address(ref);
  tree callee = is_gimple_call(access) ? gimple_call_fndecl(access) : NULL_TREE;
  return DECL_CXX_CONSTRUCTOR_P(fn->decl) && TREE_CODE(base) == MEM_REF &&
         TREE_OPERAND(base, 0) == ssa_default_def(fn, DECL_ARGUMENTS(fn->decl)) &&
         (gimple_get_lhs(access) == ref || (callee && DECL_CXX_CONSTRUCTOR_P(callee)));
}

bool touches_count(tree operand) {
  return operand && (REFERENCE_CLASS_P(operand) || VAR_P(operand)) &&
         (count_field_in(operand) || contains_count(TREE_TYPE(operand)) ||
          may_be_unnamed_count(operand) || shares_union_with_count(operand));
}

// memcpy and its kin may copy a count along with the object.
bool passes_object_to_builtin(gimple *stmt, tree operand) {
  return operand && POINTER_TYPE_P(TREE_TYPE(operand)) &&
         gimple_call_builtin_p(stmt, BUILT_IN_NORMAL) && TREE_CODE(operand) != INTEGER_CST &&
         operand != gimple_call_lhs(stmt) &&
         contains_count(TREE_TYPE(TREE_TYPE(strip_displacement(operand).base)));
}

// What is done with the address of a count, which STMT takes.
std::vector<gimple *> uses_of_address(gimple *stmt, address_walker &walker) {
  tree pointer = gimple_get_lhs(stmt);
  if (!is_gimple_assign(stmt) || TREE_CODE(pointer) != SSA_NAME)
    return {stmt};
  std::vector<gimple *> uses;
  walker.walk(pointer, [&](const address_use &use) -> use_verdict {
    uses.push_back(use.stmt);
    return use.what == address_use::kind::call_argument ? address_fate::dependent
                                                        : address_fate::non_escaping;
  });
  return uses;
}

} // namespace

tree count_field_at_address(tree pointer) {
  while (const gassign *definition = defining_assignment(pointer)) {
    if (!gimple_assign_single_p(definition) && !is_same_width_copy(definition))
      return NULL_TREE;
    pointer = gimple_assign_rhs1(definition);
  }
  if (TREE_CODE(pointer) != ADDR_EXPR)
    return NULL_TREE;
  if (tree field = count_field_in(TREE_OPERAND(pointer, 0)))
    return field;
  // The address of a base class of the count.
  tree base = get_base_address(TREE_OPERAND(pointer, 0));
  return TREE_CODE(base) == MEM_REF ? count_field_at_address(TREE_OPERAND(base, 0)) : NULL_TREE;
}

const model::counted_family *family_at_address(tree pointer) {
  return model::family_counted_in(count_field_at_address(pointer));
}

bool holds_count(tree type) {
  if (TREE_CODE(type) != RECORD_TYPE)
    return false;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL &&
        (DECL_ARTIFICIAL(field) ? holds_count(TREE_TYPE(field))
                                : !!model::family_counted_in(field)))
      return true;
  return false;
}

bool counts_inline(tree field) {
  const model::counted_family *family = model::family_counted_in(field);
  return family && family->counts_inline && integer_type_of(field);
}

std::vector<gimple *> count_accesses(function *fn) {
  std::vector<gimple *> accesses;
  address_walker walker(fn);
  for (gimple *stmt : statements(fn)) {
    if (gimple_clobber_p(stmt) || !(is_gimple_assign(stmt) || is_gimple_call(stmt)))
      continue;
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
      tree operand = gimple_op(stmt, i);
      if (touches_count(operand) ? !initialises_own_count(stmt, operand, fn)
                                 : passes_object_to_builtin(stmt, operand))
        accesses.push_back(stmt);
      else if (is_count_address(operand))
        for (gimple *use : uses_of_address(stmt, walker))
          if (!initialises_own_count(use, TREE_OPERAND(operand, 0), fn))
            accesses.push_back(use);
    }
  }
  return accesses;
}

} // namespace rcopt
