// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/revealed-counts.h"

#include "analysis/callees.h"
#include "analysis/identity.h"
#include "analysis/updates.h"
#include "model/counted.h"
#include "support/passes.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// How many functions may forward to the one that increments.
constexpr int max_forwarding_calls = 3;

// The only statement of FN that calls, stores or branches; or null.
gimple *sole_effect(function *fn) {
  gimple *found = nullptr;
  for (gimple *stmt : statements(fn))
    if ((gimple_store_p(stmt) || is_gimple_call(stmt) || is_a<gasm *>(stmt) ||
         (is_ctrl_stmt(stmt) && !is_a<greturn *>(stmt))) &&
        std::exchange(found, stmt))
      return nullptr;
  return found;
}

// The memory that ADDRESS is known to point to, or null.
tree place_at(tree address) {
  if (const gassign *definition = defining_assignment(address))
    address = gimple_assign_rhs1(definition);
  return TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
}

// The named field that PLACE is, or is a base of.
tree field_at(tree place) {
  while (place && TREE_CODE(place) == COMPONENT_REF && DECL_ARTIFICIAL(TREE_OPERAND(place, 1)))
    place = TREE_OPERAND(place, 0);
  return place && TREE_CODE(place) == COMPONENT_REF ? TREE_OPERAND(place, 1) : NULL_TREE;
}

bool is_in_own_object(tree pointer_or_place, function *fn) {
  tree pointer = POINTER_TYPE_P(TREE_TYPE(pointer_or_place))
                     ? pointer_or_place
                     : build_fold_addr_expr(pointer_or_place);
  return strip_displacement(pointer).base == ssa_default_def(fn, DECL_ARGUMENTS(fn->decl));
}

// The field of its argument that FN increments, if it does nothing else.
tree incremented_field(function *fn, int calls_left) {
  gimple *effect = fn && DECL_ARGUMENTS(fn->decl) ? sole_effect(fn) : nullptr;
  if (auto *store = safe_dyn_cast<gassign *>(effect))
    return as_plain_update(store).step == 1 && is_in_own_object(gimple_assign_lhs(store), fn)
               ? field_at(gimple_assign_lhs(store))
               : NULL_TREE;
  auto *call = safe_dyn_cast<gcall *>(effect);
  if (!call || gimple_call_num_args(call) == 0 || !is_in_own_object(gimple_call_arg(call, 0), fn))
    return NULL_TREE;
  if (const std::optional<atomic_update> update = as_atomic_update(call))
    return update->step == 1 ? field_at(place_at(gimple_call_arg(call, 0))) : NULL_TREE;
  cgraph_node *callee = calls_left > 0 ? known_callee(call) : nullptr;
  return callee ? incremented_field(callee->get_fun(), calls_left - 1) : NULL_TREE;
}

class revealing_pass final : public simple_ipa_opt_pass {
public:
  revealing_pass() : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "*rcopt-counts"), g) {}

  bool gate(function *) override { return optimize && !seen_error(); }

  unsigned execute(function *) override {
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
      const model::counted_family *family = model::family_revealed_by(node->decl);
      if (!family || !model::count_functions_of(node->decl).empty() ||
          node->get_availability() < AVAIL_AVAILABLE)
        continue;
      if (tree field = incremented_field(node->get_fun(), max_forwarding_calls))
        model::add_revealed_count(field, family);
    }
    return 0;
  }
};

} // namespace

void register_revealed_counts() {
  insert_pass(new revealing_pass, PASS_POS_INSERT_AFTER, "ipa-build_ssa_passes");
}

} // namespace rcopt
