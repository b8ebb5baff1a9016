// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/summaries.h"

#include "analysis/callees.h"
#include "analysis/count-fields.h"
#include "analysis/fixpoint-cache.h"
#include "analysis/parameter-summary.h"
#include "analysis/pending-retains.h"
#include "analysis/stored-types.h"
#include "model/harmless.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/text.h"
#include "analysis/updates.h"

namespace rcopt {
namespace {

// That a function never does a certain thing.
struct promise {
  bool holds;

  static promise best() { return {true}; }
  static promise worst() { return {false}; }
  bool operator==(const promise &other) const { return holds == other.holds; }
};

fixpoint_cache<cgraph_node *, promise> quiet_functions, functions_that_read_no_count,
    functions_that_never_throw;

// GCC knows which memory most builtins touch. It makes no such claim for the atomic ones.
bool is_harmless_builtin(gcall *call) {
  if (gimple_call_flags(call) & (ECF_CONST | ECF_PURE))
    return true;
  if (gimple_call_internal_p(call))
    return false;
  switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
  case BUILT_IN_EH_COPY_VALUES:
  case BUILT_IN_PREFETCH:
  case BUILT_IN_TRAP:
    return true;
  default:
    attr_fnspec effects = gimple_call_fnspec(call);
    return effects.known_p() && !effects.global_memory_written_p();
  }
}

bool consumes_only_fresh_structs(gcall *call) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (AGGREGATE_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) && !maker_of_consumed_struct(call, i))
      return false;
  return true;
}

bool is_barrier_primitive(const primitive *what, bool plain) {
  return !what->is_retain() || (what->family->notifies_if && !plain);
}

bool is_barrier_call(gcall *call) {
  if (const std::optional<marker> operation = as_marker(call))
    return is_barrier_primitive(operation->what, operation->plain);
  if (const std::optional<primitive_use> use = recognise_primitive(call))
    return is_barrier_primitive(use->what, false);
  if (const std::optional<model::harmless_kind> kind = harmless_call_kind(call))
    return kind == model::harmless_kind::consumes_structs && !consumes_only_fresh_structs(call);
  if (gimple_call_internal_p(call) || gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return !is_harmless_builtin(call);
  if (const auto callees = possible_callees(call))
    return !std::all_of(callees->begin(), callees->end(), is_quiet);
  // A pure function may still read a count.
  return !(gimple_call_flags(call) & ECF_CONST);
}

bool has_count_access(function *unmarked) {
  const std::vector<gimple *> accesses = count_accesses(unmarked);
  return !std::all_of(accesses.begin(), accesses.end(), recognise_primitive);
}

bool has_barrier(function *unmarked) {
  const std::vector<gimple *> all = statements(unmarked);
  return unmarked->can_throw_non_call_exceptions ||
         std::any_of(all.begin(), all.end(), is_barrier) || has_count_access(unmarked);
}

// The first call in NODE that is a barrier, or null.
gcall *first_barrier_call(cgraph_node *node) {
  for (gcall *call : calls(summarised_body(node)))
    if (!as_marker(call) && is_barrier(call))
      return call;
  return nullptr;
}

std::string explain_call(gcall *call) {
  constexpr int max_calls_followed = 8;
  const std::string outer = describe_callee(call);
  for (int depth = 0; depth < max_calls_followed; depth++) {
    const std::string name = describe_callee(call);
    const std::string subject = depth == 0 ? name : outer + " reaches " + name + ", which";
    tree callee = gimple_call_fndecl(call);
    if (!callee)
      return subject + " may release or inspect it; make the class final, or the call direct";
    if (is_fence(call) || fndecl_built_in_p(callee) || recognise_primitive(call))
      break;
    const std::vector<cgraph_node *> bodies = local_callees(call);
    if (bodies.empty() && cgraph_node::get(callee) && cgraph_node::get(callee)->definition)
      return subject +
             " is weak or noipa, so its body proves nothing; end the copy's life before the call";
    if (bodies.empty())
      return subject + " is defined in another file and may release or inspect it; if it does "
                       "not, mark it harmless in a model";
    if (!(call = first_barrier_call(bodies[0])))
      break;
  }
  return outer + " may release a reference, read a count or synchronise; end the copy's life "
                 "before the call, or use a reference";
}

} // namespace

bool is_barrier(gimple *stmt) {
  if (auto *call = dyn_cast<gcall *>(stmt))
    return is_barrier_call(call);
  // What is left of the primitives is a plain increment or decrement in a body without markers.
  if (const std::optional<primitive_use> use = recognise_primitive(stmt))
    return is_barrier_primitive(use->what, false);
  return is_a<gasm *>(stmt) || is_a<gtransaction *>(stmt) ||
         (gimple_has_volatile_ops(stmt) && !gimple_clobber_p(stmt));
}

std::string explain_barrier(gimple *stmt) {
  if (const std::optional<marker> operation = as_marker(stmt))
    return operation->what->is_retain() ? "taking another reference may notify the program"
                                        : "releasing another reference may destroy its owner; if "
                                          "the owner outlives the copy, use a reference or a move";
  if (is_fence(stmt))
    return "a reference count is read or written";
  if (auto *call = dyn_cast<gcall *>(stmt))
    return explain_call(call);
  return "a volatile access or an asm statement may synchronise with another thread";
}

bool is_quiet(cgraph_node *node) {
  const auto compute = [node]() -> promise {
    function *body = summarised_body(node);
    return {is_summarised_from_markers(node) ? drops_only_own_references(body)
                                             : !has_barrier(body)};
  };
  return quiet_functions.get(node, compute).holds;
}

bool may_read_count(gcall *call) {
  if (as_marker(call) || recognise_primitive(call) || harmless_call_kind(call))
    return false;
  if (is_fence(call) || is_atomic_load(call))
    return true;
  const auto reads_one = [](cgraph_node *node) {
    const auto compute = [node]() -> promise {
      function *body = summarised_body(node);
      const std::vector<gcall *> inner = calls(body);
      return {(is_summarised_from_markers(node) || !has_count_access(body)) &&
              std::none_of(inner.begin(), inner.end(), may_read_count)};
    };
    return !functions_that_read_no_count.get(node, compute).holds;
  };
  const std::vector<cgraph_node *> callees =
      possible_callees(call).value_or(std::vector<cgraph_node *>());
  return std::any_of(callees.begin(), callees.end(), reads_one);
}

bool function_never_throws(cgraph_node *node) {
  const auto compute = [node]() -> promise {
    function *body = DECL_STRUCT_FUNCTION(node->decl);
    const std::vector<gcall *> inner = calls(body);
    return {!body->can_throw_non_call_exceptions &&
            std::all_of(inner.begin(), inner.end(), never_throws)};
  };
  return functions_that_never_throw.get(node, compute).holds;
}

bool never_throws(gcall *call) {
  if (gimple_call_nothrow_p(call))
    return true;
  const auto callees = possible_callees(call);
  return callees && std::all_of(callees->begin(), callees->end(), function_never_throws);
}

gcall *maker_of_consumed_struct(gcall *call, unsigned position) {
  constexpr int max_distance = 8;
  tree argument = gimple_call_arg(call, position);
  gimple_stmt_iterator at = gsi_for_stmt(call);
  for (int distance = 0; distance < max_distance && VAR_P(argument); distance++) {
    gsi_prev_nondebug(&at);
    gimple *earlier = gsi_stmt(at);
    if (!earlier || is_barrier(earlier) || TREE_ADDRESSABLE(argument))
      break;
    tree target = gimple_get_lhs(earlier);
    // A function of the program could return a reference that it took over from somewhere else.
    if (target && get_base_address(target) == argument) {
      auto *maker = dyn_cast<gcall *>(earlier);
      return maker && (recognise_primitive(maker) || harmless_call_kind(maker)) ? maker : nullptr;
    }
    // A retain of the value, or of a part of it, may be pending by now.
    if (ref_maybe_used_by_stmt_p(earlier, argument))
      break;
  }
  return nullptr;
}

void summarise_from(cgraph_node *node, function *body) {
  set_summarised_body(node, body);
  refresh_summary(node);
}

void refresh_summary(cgraph_node *node) {
  quiet_functions.forget(node);
  forget_parameter_summaries(node);
  forget_stored_types(node);
}

void dump_summary(FILE *file, cgraph_node *node) {
  const char *effect = is_quiet(node) ? "quiet" : "barrier";
  const std::string parameters = describe_parameters(node);
  fprintf(file, "summary of %s: %s%s\n", describe(node->decl).c_str(), effect, parameters.c_str());
}

} // namespace rcopt
