// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/privacy.h"

#include "cow/storage.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/text.h"

namespace rcopt::cow {
namespace {

// GCC turns a small memcpy into a move of an integer.
bool may_contain_pointer(tree reference) {
  return POINTER_TYPE_P(TREE_TYPE(reference)) || AGGREGATE_TYPE_P(TREE_TYPE(reference)) ||
         get_alias_set(reference) == 0;
}

class header_search {
public:
  explicit header_search(tree handle_field)
      : m_object(local_object_of(handle_field)),
        m_header_type(TYPE_MAIN_VARIANT(TREE_TYPE(TREE_TYPE(handle_field)))) {}

  bool may_yield_header(tree operand) {
    if (TREE_CODE(operand) == ADDR_EXPR) {
      tree base = get_base_address(TREE_OPERAND(operand, 0));
      return TREE_CODE(base) == MEM_REF && may_yield_header(TREE_OPERAND(base, 0));
    }
    if (DECL_P(operand) || REFERENCE_CLASS_P(operand))
      return may_hold_header(operand);
    if (TREE_CODE(operand) != SSA_NAME || !m_seen.insert(operand).second)
      return false;
    gimple *definition = SSA_NAME_DEF_STMT(operand);
    if (gimple_assign_single_p(definition))
      return may_yield_header(gimple_assign_rhs1(definition));
    if (!POINTER_TYPE_P(TREE_TYPE(operand)))
      return false;
    if (auto *phi = dyn_cast<gphi *>(definition)) {
      for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
        if (may_yield_header(gimple_phi_arg_def(phi, i)))
          return true;
      return false;
    }
    if (!is_gimple_assign(definition))
      return points_to_header(operand) ||
             (is_gimple_call(definition) && may_allocate_header(definition));
    if (gimple_assign_rhs_code(definition) == POINTER_PLUS_EXPR)
      return CONSTANT_CLASS_P(gimple_assign_rhs2(definition)) &&
             may_yield_header(gimple_assign_rhs1(definition));
    return true;
  }

private:
  bool may_hold_header(tree reference) const {
    const unsigned roles = field_accessed_by(reference).roles;
    if (TREE_CODE(reference) == FUNCTION_DECL || local_object_of(reference) != m_object ||
        (roles & (model::cow_elements | model::cow_table)))
      return false;
    return may_contain_pointer(reference);
  }

  bool points_to_header(tree pointer) const {
    return TYPE_MAIN_VARIANT(TREE_TYPE(TREE_TYPE(pointer))) == m_header_type;
  }

  // GCC may use the result of an allocation, or of a pure function, in place of a load.
  static bool may_allocate_header(gimple *call) {
    tree pointee = TREE_TYPE(TREE_TYPE(gimple_call_lhs(call)));
    return !gimple_vdef(call) || !COMPLETE_TYPE_P(pointee) || !families_in(pointee).empty();
  }

  tree m_object;
  tree m_header_type;
  std::unordered_set<tree> m_seen;
};

// What becomes of an address at USE, given that the containers' own members keep none.
use_verdict container_verdict(const address_use &use, tree object_type) {
  // The constructor of any other class may register its object somewhere.
  if (use.what == address_use::kind::return_slot && is_container(TREE_TYPE(use.operand)))
    return address_fate::non_escaping;
  if (use.what != address_use::kind::call_argument)
    return default_verdict(use);
  const auto *call = as_a<const gcall *>(use.stmt);
  tree callee = gimple_call_fndecl(call);
  if (!callee || !is_container_class(class_of(callee), object_type) ||
      !member_keeps_no_pointer(call, use.argument))
    return default_verdict(use);
  tree result = gimple_call_lhs(call);
  return result && POINTER_TYPE_P(TREE_TYPE(result)) ? address_fate::dependent
                                                     : address_fate::non_escaping;
}

// Whether USE may read a header pointer without naming OBJECT, which `hands_on_header` needs:
//   saved = first ? a : b;
bool reads_header_indirectly(const address_use &use, tree object) {
  return use.what == address_use::kind::load && local_object_of(use.operand) != object &&
         may_contain_pointer(use.operand);
}

void add_reachable(basic_block from, std::unordered_set<basic_block> &reached) {
  for (std::vector<basic_block> pending = {from}; !pending.empty();) {
    basic_block block = pending.back();
    pending.pop_back();
    if (reached.insert(block).second)
      for (edge out : successors(block))
        pending.push_back(out->dest);
  }
}

} // namespace

tree local_object_of(tree reference) {
  tree base = get_base_address(reference);
  if (VAR_P(base))
    return auto_var_in_fn_p(base, cfun->decl) && !DECL_NONLOCAL(base) ? base : NULL_TREE;
  if (TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
    return NULL_TREE;
  tree pointer = TREE_OPERAND(base, 0);
  return SSA_NAME_IS_DEFAULT_DEF(pointer) && SSA_NAME_VAR(pointer) == DECL_RESULT(cfun->decl)
             ? pointer
             : NULL_TREE;
}

bool member_keeps_no_pointer(const gcall *call, unsigned position) {
  tree callee = gimple_call_fndecl(call);
  tree result = gimple_call_lhs(call);
  if (TREE_CODE(TREE_TYPE(callee)) != METHOD_TYPE ||
      (result && AGGREGATE_TYPE_P(TREE_TYPE(result)) &&
       record_name(TREE_TYPE(result)) != class_of(callee)))
    return false;
  if (position == 0)
    return true;
  const function_names &names = names_of(callee);
  if (!names.parameters || names.parameters->size() + 1 != gimple_call_num_args(call) ||
      ends_with(names.templated, ">"))
    return false;
  const std::string &parameter = (*names.parameters)[position - 1];
  const std::array<const char *, 4> forms = {" const&", "&", "&&", "*"};
  return std::any_of(forms.begin(), forms.end(),
                     [&](const char *form) { return parameter == instance_of(callee) + form; });
}

bool hands_on_header(gimple *stmt, tree handle_field) {
  if (!local_object_of(handle_field) || !POINTER_TYPE_P(TREE_TYPE(handle_field)))
    return false;
  header_search search(handle_field);
  if (!is_gimple_call(stmt))
    return search.may_yield_header(gimple_assign_rhs1(stmt));
  for (unsigned i = 0; i < gimple_call_num_args(stmt); i++)
    if (search.may_yield_header(gimple_call_arg(stmt, i)))
      return true;
  return false;
}

privacy::exposure privacy::find_exposure(tree object) {
  tree type = DECL_P(object) ? TREE_TYPE(object) : TREE_TYPE(TREE_TYPE(object));
  exposure found;
  const walk_result walk = m_walker.walk(object, [&](const address_use &use) -> use_verdict {
    if (is_gimple_call(use.stmt))
      found.given_to.insert(use.stmt);
    const use_verdict verdict = container_verdict(use, type);
    const bool followed =
        verdict.fate == address_fate::dependent && use.what == address_use::kind::call_argument;
    if ((followed || verdict.fate == address_fate::non_escaping) &&
        !reads_header_indirectly(use, object))
      return verdict;
    add_reachable(gimple_bb(use.stmt), found.escaped_in);
    return address_fate::non_escaping;
  });
  found.analysed = walk.fate <= address_fate::dependent;
  return found;
}

bool privacy::is_hidden_from(tree object, const gcall *call) {
  if (!m_exposures.count(object))
    m_exposures[object] = find_exposure(object);
  const exposure &known = m_exposures[object];
  return known.analysed && !known.given_to.count(call) && !known.escaped_in.count(gimple_bb(call));
}

} // namespace rcopt::cow
