// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/stored-types.h"

#include "analysis/callees.h"
#include "analysis/fixpoint-cache.h"
#include "analysis/markers.h"
#include "analysis/summaries.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// Alias set 0 conflicts with every other.
struct stored_types {
  std::set<alias_set_type> sets;

  static stored_types best() { return {}; }
  static stored_types worst() { return {{0}}; }
  bool operator==(const stored_types &other) const { return sets == other.sets; }

  void add(const stored_types &other) {
    sets.insert(other.sets.begin(), other.sets.end());
    if (sets.count(0))
      *this = worst();
  }
};

fixpoint_cache<cgraph_node *, stored_types> stores_of_functions;

stored_types stores_of_callee(gcall *call);

// A function's own variables did not exist when it was called.
stored_types stores_of_body(function *body) {
  stored_types stores;
  for (gimple *stmt : statements(body)) {
    if (gimple_store_p(stmt) &&
        !auto_var_in_fn_p(get_base_address(gimple_get_lhs(stmt)), body->decl))
      stores.add({{get_alias_set(gimple_get_lhs(stmt))}});
    if (auto *call = dyn_cast<gcall *>(stmt))
      stores.add(stores_of_callee(call));
    if (stores == stored_types::worst())
      break;
  }
  return stores;
}

bool takes_writable_pointer(const gcall *call) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) && !takes_pointer_to_const(call, i))
      return true;
  return false;
}

// CALL lies in a quiet function, so a release in it destroys nothing.
stored_types stores_of_callee(gcall *call) {
  if (as_marker(call) || recognise_primitive(call) || !gimple_vdef(call) ||
      (gimple_call_flags(call) & (ECF_CONST | ECF_PURE)))
    return stored_types::best();
  const auto callees = harmless_call_kind(call) ? std::nullopt : possible_callees(call);
  if (!callees)
    return takes_writable_pointer(call) && !gimple_call_noreturn_p(call) ? stored_types::worst()
                                                                         : stored_types::best();
  stored_types stores;
  for (cgraph_node *callee : *callees)
    stores.add(
        stores_of_functions.get(callee, [&] { return stores_of_body(summarised_body(callee)); }));
  return stores;
}

} // namespace

bool may_overwrite(gimple *stmt, tree ref) {
  auto *call = dyn_cast<gcall *>(stmt);
  if (is_barrier(stmt))
    return true;
  if (!call)
    return stmt_may_clobber_ref_p(stmt, ref);
  if (gimple_store_p(call) && refs_may_alias_p(gimple_call_lhs(call), ref))
    return true;
  const stored_types stores = stores_of_callee(call);
  return std::any_of(stores.sets.begin(), stores.sets.end(), [&](alias_set_type stored) {
    return alias_sets_conflict_p(stored, get_alias_set(ref));
  });
}

void forget_stored_types(cgraph_node *node) {
  stores_of_functions.forget(node);
}

} // namespace rcopt
