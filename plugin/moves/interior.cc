// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/interior.h"

#include "analysis/callees.h"
#include "analysis/parameter-summary.h"
#include "cow/privacy.h"
#include "cow/storage.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt::moves {
namespace {

using use_kind = address_use::kind;

bool holds_pointer(tree type) {
  if (TREE_CODE(type) == ARRAY_TYPE)
    return holds_pointer(TREE_TYPE(type));
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL && holds_pointer(TREE_TYPE(field)))
        return true;
  return POINTER_TYPE_P(type);
}

// Whether CALL is a standard algorithm or a library's member function of ITERATOR, and is given
// nowhere to leave it.
bool only_borrows(const gcall *call, tree iterator) {
  tree callee = gimple_call_fndecl(call);
  if (!callee || !in_library_header(DECL_SOURCE_LOCATION(callee)))
    return false;
  if (!DECL_IN_SYSTEM_HEADER(callee) && TREE_CODE(TREE_TYPE(callee)) != METHOD_TYPE)
    return false;
  const bool is_own_member = TREE_CODE(TREE_TYPE(callee)) == METHOD_TYPE &&
                             root_of_address(gimple_call_arg(call, 0)) == iterator;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree argument = gimple_call_arg(call, i);
    if (root_of_address(argument) == iterator)
      continue;
    const bool is_pointer = POINTER_TYPE_P(TREE_TYPE(argument));
    tree type = is_pointer ? TREE_TYPE(TREE_TYPE(argument)) : TREE_TYPE(argument);
    // A function object could keep the address of an element.
    if ((is_pointer && !takes_pointer_to_const(call, i)) || FUNC_OR_METHOD_TYPE_P(type) ||
        (!is_own_member && AGGREGATE_TYPE_P(type) &&
         record_name(type) != record_name(TREE_TYPE(iterator))))
      return false;
  }
  return true;
}

} // namespace

// Returns false if VALUE holds a pointer in a place that cannot be followed.
bool interior_tracer::follow(tree value) {
  if (!value || !holds_pointer(TREE_TYPE(value)))
    return true;
  if (cow::is_container(TREE_TYPE(value)))
    return false;
  tree holder = TREE_CODE(value) == SSA_NAME ? value : get_base_address(value);
  if (TREE_CODE(holder) != SSA_NAME && !(VAR_P(holder) && auto_var_p(holder)))
    return false;
  if (m_seen.insert(holder).second)
    m_pending.push_back({holder, false});
  return true;
}

// The container's members keep no address. Of other callees, the summaries tell.
use_verdict interior_tracer::judge_container_use(const address_use &use) {
  if (use.what == use_kind::return_slot || use.what == use_kind::returned)
    return address_fate::non_escaping;
  if (use.what != use_kind::call_argument || !as_member_call(use.stmt, m_family))
    return summary_verdict(use);
  auto *call = as_a<gcall *>(use.stmt);
  if (use.argument > 0 && !cow::member_keeps_no_pointer(call, use.argument))
    return summary_verdict(use);
  return follow_result(call) ? address_fate::non_escaping : address_fate::pointer_escape;
}

// A member that returns a container of its own class returns no view.
bool interior_tracer::follow_result(gcall *member) {
  tree result = gimple_call_lhs(member);
  return (result && AGGREGATE_TYPE_P(TREE_TYPE(result)) &&
          cow::member_keeps_no_pointer(member, 0)) ||
         follow(result);
}

bool interior_tracer::accept_iterator_use(const address_use &use) {
  if (use.what == use_kind::store || use.what == use_kind::end_of_life ||
      use.what == use_kind::return_slot)
    return true;
  if (use.what != use_kind::load && use.what != use_kind::call_argument)
    return false;
  if (auto *call = dyn_cast<gcall *>(use.stmt))
    return only_borrows(call, root_of_address(use.operand)) && follow(gimple_call_lhs(call));
  return is_gimple_assign(use.stmt) && follow(gimple_assign_lhs(use.stmt));
}

std::optional<use_set> interior_tracer::trace() {
  use_set uses;
  while (!m_pending.empty()) {
    const carrier next = m_pending.back();
    m_pending.pop_back();
    const walk_result walk = m_walker.walk(next.value, [&](const address_use &use) -> use_verdict {
      uses.insert(use.stmt);
      if (!next.is_container && DECL_P(next.value))
        return accept_iterator_use(use) ? address_fate::non_escaping : address_fate::pointer_escape;
      if (!next.is_container && use.what == use_kind::returned)
        return address_fate::pointer_escape;
      if (use.what == use_kind::captured && !next.is_container &&
          follow(gimple_assign_lhs(use.stmt)))
        return address_fate::non_escaping;
      return judge_container_use(use);
    });
    if (walk.fate != address_fate::non_escaping)
      return std::nullopt;
  }
  return uses;
}

std::optional<use_set> interior_tracer::uses_of_container(tree object) {
  m_seen = {object};
  m_pending = {{object, true}};
  return trace();
}

std::optional<use_set> interior_tracer::uses_of_result(gcall *call) {
  m_seen.clear();
  m_pending.clear();
  return follow_result(call) ? trace() : std::nullopt;
}

} // namespace rcopt::moves
