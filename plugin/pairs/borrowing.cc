// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/borrowing.h"

#include "analysis/callees.h"
#include "analysis/summaries.h"
#include "pairs/handover.h"
#include "scalarise/inlining.h"
#include "scalarise/scalariser.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"

namespace rcopt {
namespace {

// The largest callee that is cloned, for a call outside loops and for one inside.
constexpr int max_size_outside_loops = 100;
constexpr int max_size_inside_loops = 1000;

// A handover without the caller's statements.
struct moved_operations {
  unsigned argument;
  std::optional<HOST_WIDE_INT> slot;
  marker retain;
  const primitive *release;
  bool release_rereads;
};

moved_operations operations_of(const handover &given) {
  return {given.argument, given.slot, *as_marker(given.retain),
          given.release ? as_marker(given.release)->what : nullptr, given.release_rereads};
}

// Equal for the calls that can share a clone.
std::string clone_key(const std::vector<moved_operations> &moves) {
  std::string key;
  for (const moved_operations &move : moves)
    key += format("%u %d %u %d %d %d %d %d;", move.argument,
                  static_cast<int>(move.slot.value_or(-1)), primitive_id(move.retain.what),
                  static_cast<int>(move.retain.offset), move.retain.nullable, move.retain.plain,
                  move.release ? static_cast<int>(primitive_id(move.release)) : -1,
                  move.release_rereads);
  return key;
}

// The counted pointer or struct of MOVE, as the current function receives it.
marker read_argument(emitter &code, const moved_operations &move) {
  tree parameter = parameter_at(cfun, move.argument);
  marker operation = move.retain;
  tree type = TREE_TYPE(operation.value);
  if (operation.aggregate) {
    operation.aggregate = parameter;
    operation.value = code.compute(VIEW_CONVERT_EXPR, type, parameter);
    return operation;
  }
  operation.value = is_gimple_reg(parameter) ? get_or_create_ssa_default_def(cfun, parameter)
                                             : code.load(parameter);
  if (move.slot)
    operation.value = code.load(raw_reference(type, operation.value, *move.slot));
  return operation;
}

void add_operations(const std::vector<moved_operations> &moves) {
  emitter entry = emitter::at_entry();
  std::vector<marker> retains;
  for (const moved_operations &move : moves) {
    retains.push_back(read_argument(entry, move));
    entry.add(build_marker(retains.back()));
  }
  for (edge path : predecessors(EXIT_BLOCK_PTR_FOR_FN(cfun))) {
    emitter exit = emitter::before(last_statement(path->src));
    for (size_t i = 0; i < moves.size(); i++)
      if (moves[i].release) {
        const marker held = moves[i].release_rereads ? read_argument(exit, moves[i]) : retains[i];
        exit.add(build_marker({moves[i].release, held.value, held.offset, true}));
      }
  }
  finish_edits();
}

// A value that is returned from memory would be read after the releases.
bool returns_registers(function *fn) {
  const std::vector<edge> exits = predecessors(EXIT_BLOCK_PTR_FOR_FN(fn));
  return std::all_of(exits.begin(), exits.end(), [](edge path) {
    const auto *exit = safe_dyn_cast<greturn *>(last_statement(path->src));
    tree value = exit ? gimple_return_retval(exit) : NULL_TREE;
    return exit && (!value || is_gimple_val(value) || (DECL_P(value) && !may_be_aliased(value)));
  });
}

bool is_worth_cloning(const gcall *call, cgraph_node *callee) {
  function *body = summarised_body(callee);
  const bool repeats = weight_of(call) > 1 || DECL_ORIGIN(cfun->decl) == DECL_ORIGIN(callee->decl);
  return size_of(body) <= (repeats ? max_size_inside_loops : max_size_outside_loops) &&
         returns_registers(body) && !is_quiet(callee);
}

int borrow_arguments(gcall *call, cgraph_node *callee) {
  const std::vector<handover> handovers = find_handovers(call);
  if (handovers.empty() || !is_worth_cloning(call, callee))
    return 0;
  std::vector<moved_operations> moves;
  std::transform(handovers.begin(), handovers.end(), std::back_inserter(moves), operations_of);
  cgraph_node *clone = variant_of(callee, clone_key(moves), [&] { add_operations(moves); });
  const std::string name = describe_callee(call);
  if (!clone || !may_transform(call, "call a clone of " + name + " that borrows its arguments"))
    return 0;
  remark_optimized(call, "calls a clone of " + name + " that borrows its arguments");
  for (const handover &given : handovers) {
    remove_marker(given.retain);
    if (given.release)
      remove_marker(given.release);
  }
  gimple_call_set_fndecl(call, clone->decl);
  return weight_of(call);
}

} // namespace

int call_borrowing_clones() {
  int gain = 0;
  std::vector<gcall *> candidates = calls(cfun);
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), std::not_fn(known_callee)),
                   candidates.end());
  for (gcall *call : candidates)
    gain += borrow_arguments(call, known_callee(call));
  return gain;
}

} // namespace rcopt
