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
#include "pairs/profit.h"

namespace rcopt {
namespace {

// The largest callee that is cloned, for a call outside loops and for one inside.
constexpr int max_size_outside_loops = 70;
constexpr int max_size_inside_loops = 400;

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

// The caller's retain of a result that the clone has released.
struct lent_result {
  owned_result place;
  const primitive *retain;
};

struct clone_request {
  std::vector<moved_operations> moves;
  std::optional<lent_result> result;

  // Equal for the calls that can share a clone.
  std::string key() const {
    std::string text;
    for (const moved_operations &move : moves)
      text += format("%u %d %u %d %d %d %d %d;", move.argument,
                     static_cast<int>(move.slot.value_or(-1)), primitive_id(move.retain.what),
                     static_cast<int>(move.retain.offset), move.retain.nullable, move.retain.plain,
                     move.release ? static_cast<int>(primitive_id(move.release)) : -1,
                     move.release_rereads);
    if (result)
      text += format("%d %u %d", static_cast<int>(result->place.slot.value_or(-1)),
                     primitive_id(result->place.release.what),
                     static_cast<int>(result->place.release.offset));
    return text;
  }
};

// The operation WHAT on the counted pointer in RESULT, which is that pointer or a handle's address.
gcall *operate_on_result(emitter &code, const primitive *what, tree result,
                         const owned_result &place) {
  if (place.slot)
    result = code.load(raw_reference(TREE_TYPE(place.release.value), result, *place.slot));
  return build_marker({what, result, place.release.offset, true, true});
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

void add_operations(const clone_request &request) {
  const std::vector<moved_operations> &moves = request.moves;
  emitter entry = emitter::at_entry();
  std::vector<marker> retains;
  for (const moved_operations &move : moves) {
    retains.push_back(read_argument(entry, move));
    entry.add(build_marker(retains.back()));
  }
  for (edge path : predecessors(EXIT_BLOCK_PTR_FOR_FN(cfun))) {
    auto *leaving = as_a<greturn *>(last_statement(path->src));
    emitter exit = emitter::before(leaving);
    for (size_t i = 0; i < moves.size(); i++)
      if (moves[i].release) {
        const marker held = moves[i].release_rereads ? read_argument(exit, moves[i]) : retains[i];
        exit.add(build_marker({moves[i].release, held.value, held.offset, true}));
      }
    if (request.result && gimple_return_retval(leaving))
      exit.add(operate_on_result(exit, request.result->place.release.what,
                                 unshare_expr(gimple_return_retval(leaving)),
                                 request.result->place));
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
  // A clone's calls of its original lead back to the clone, and so cost no more code.
  const bool repeats =
      weight_of(call) > 1 ||
      (is_variant(cfun->decl) && DECL_ORIGIN(cfun->decl) == DECL_ORIGIN(callee->decl));
  return size_of(body) <= (repeats ? max_size_inside_loops : max_size_outside_loops) &&
         returns_registers(body);
}

// The retain that undoes the release of CALL's result, if the function or its callee has one.
std::optional<lent_result> find_lent_result(gcall *call, cgraph_node *callee) {
  const std::optional<owned_result> result = find_owned_result(call);
  if (!result || result->release.what->takes_struct())
    return std::nullopt;
  for (function *fn : {cfun, summarised_body(callee)})
    for (gcall *other : calls(fn))
      if (const std::optional<marker> retain = as_marker(other);
          retain && retain->what->is_retain() && retain->what->counts_like(*result->release.what))
        return lent_result{*result, retain->what};
  return std::nullopt;
}

cgraph_node *find_clone(cgraph_node *callee, clone_request &request) {
  const auto clone = [&](variant_kind kind) {
    return variant_of(callee, request.key(), kind, [&] { add_operations(request); });
  };
  if (cgraph_node *lending = request.result ? clone(variant_kind::quiet) : nullptr)
    return lending;
  request.result.reset();
  return request.moves.empty() || is_quiet(callee) ? nullptr : clone(variant_kind::any);
}

void retain_result(gcall *call, const lent_result &result) {
  emitter code = emitter::after(call);
  tree value = gimple_call_lhs(call);
  if (result.place.slot)
    value = code.load(build_fold_addr_expr(unshare_expr(value)));
  code.add(operate_on_result(code, result.retain, value, result.place));
  update_virtual_operands();
}

int call_clone(gcall *call, cgraph_node *callee) {
  const std::vector<handover> handovers = find_handovers(call);
  if ((handovers.empty() && !find_owned_result(call)) || !is_worth_cloning(call, callee) ||
      !has_scalarised_body(callee))
    return 0;
  clone_request request = {{}, find_lent_result(call, callee)};
  std::transform(handovers.begin(), handovers.end(), std::back_inserter(request.moves),
                 operations_of);
  cgraph_node *clone = find_clone(callee, request);
  const std::string change =
      "a clone of " + describe_callee(call) +
      (request.result ? " that lends its result" : " that borrows its arguments");
  if (!clone || !may_transform(call, "call " + change))
    return 0;
  remark_optimized(call, "calls " + change);
  const int gain = gain_at(call, request.moves.empty() ? *request.result->retain
                                                       : *request.moves[0].retain.what);
  for (const handover &given : handovers) {
    remove_marker(given.retain);
    if (given.release)
      remove_marker(given.release);
  }
  gimple_call_set_fndecl(call, clone->decl);
  if (request.result)
    retain_result(call, *request.result);
  return gain;
}

} // namespace

int call_borrowing_clones() {
  int gain = 0;
  std::vector<gcall *> candidates = calls(cfun);
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), std::not_fn(known_callee)),
                   candidates.end());
  for (gcall *call : candidates)
    gain += call_clone(call, known_callee(call));
  return gain;
}

} // namespace rcopt
