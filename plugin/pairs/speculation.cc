// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/speculation.h"

#include "analysis/callees.h"
#include "analysis/heat.h"
#include "analysis/markers.h"
#include "analysis/summaries.h"
#include "scalarise/interposition.h"
#include "support/emit.h"
#include "support/ranges.h"
#include "model/counted.h"

namespace rcopt {
namespace {

// Each costs a comparison at every call.
constexpr size_t max_overriders = 6;

bool is_quiet_if_local(gcall *call) {
  if (gimple_call_fndecl(call) || gimple_call_internal_p(call) || gimple_call_noreturn_p(call) ||
      possible_callees(call))
    return false;
  const std::vector<cgraph_node *> targets = local_callees(call);
  return IN_RANGE(targets.size(), 1, max_overriders) &&
         std::all_of(targets.begin(), targets.end(), [](cgraph_node *target) {
           return is_quiet(target) && function_never_throws(target);
         });
}

// The address of a handle that is passed by value must not escape on the cold arm, or its release
// could not be matched on the other.
void pass_copies_of_handles(gcall *call, cgraph_node *overrider) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree argument = gimple_call_arg(call, i), parameter = parameter_at(overrider->get_fun(), i);
    tree variable = TREE_CODE(argument) == ADDR_EXPR ? TREE_OPERAND(argument, 0) : NULL_TREE;
    if (variable && VAR_P(variable) && parameter && DECL_BY_REFERENCE(parameter) &&
        model::is_handle_type(TREE_TYPE(variable)))
      lend_copy(call, variable, local_of_type(TREE_TYPE(variable)));
  }
}

void split(gcall *call) {
  tree result = gimple_call_lhs(call), target = OBJ_TYPE_REF_EXPR(gimple_call_fn(call));
  auto *known = as_a<gcall *>(gimple_copy(call));
  detour around(call);
  emitter &code = around.head();
  tree is_local = boolean_false_node;
  for (cgraph_node *overrider : local_callees(call))
    is_local = code.compute(BIT_IOR_EXPR, boolean_type_node,
                            code.compare(EQ_EXPR, target, code.load(local_address_of(overrider))),
                            is_local);
  emitter arm = code.branch(is_local).taken;
  if (result && TREE_CODE(result) == SSA_NAME)
    gimple_call_set_lhs(known, result = make_ssa_name(TREE_TYPE(result)));
  gimple_set_vuse(known, NULL_TREE);
  gimple_set_vdef(known, NULL_TREE);
  gimple_call_set_nothrow(known, true);
  mark_as_reaching_local_callees(known);
  arm.add(known);
  around.skip_from(arm, result);
  code.mark_cold();
  pass_copies_of_handles(call, local_callees(call).front());
}

} // namespace

void speculate_on_virtual_calls() {
  const std::vector<bool> hot = hot_blocks(cfun);
  std::unordered_set<const class loop *> retaining_loops;
  std::vector<gcall *> chosen;
  for (basic_block block : reverse_postorder(cfun))
    for (gimple *stmt : hot[block->index] ? statements(block) : std::vector<gimple *>())
      if (const std::optional<marker> operation = as_marker(stmt);
          operation && operation->what->is_retain())
        retaining_loops.insert(block->loop_father);
      else if (is_gimple_call(stmt) && retaining_loops.count(block->loop_father) &&
               is_quiet_if_local(as_a<gcall *>(stmt)))
        chosen.push_back(as_a<gcall *>(stmt));
  std::for_each(chosen.begin(), chosen.end(), split);
  if (!chosen.empty())
    finish_edits();
}

void end_speculation() {
  for (gcall *call : calls(cfun))
    if (is_marked_as_reaching_local_callees(call))
      gimple_call_set_nothrow(call, false);
}

} // namespace rcopt
