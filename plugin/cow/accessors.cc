// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/accessors.h"

#include "cow/outlining.h"
#include "cow/region.h"
#include "cow/survey.h"
#include "model/cow.h"
#include "support/options.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt::cow {
namespace {

// The longest fast path of an accessor, in instructions.
constexpr int max_accessor_size = 60;
// The size that an accessor counts for if a model names it.
constexpr int modelled_accessor_size = 15;
// How many instructions, slow paths included, one function may gain by inlined accessors.
constexpr int max_caller_growth = 4000;

// Its argument is the size of the fast path. An attribute reaches clones and lto1.
constexpr const char *accessor_attribute = "rcopt accessor";

std::optional<int> accessor_size(tree fndecl) {
  cgraph_node *node = fndecl ? cgraph_node::get(fndecl) : nullptr;
  if (!node)
    return std::nullopt;
  tree mark =
      lookup_attribute(accessor_attribute, DECL_ATTRIBUTES(node->ultimate_alias_target()->decl));
  return mark ? std::optional<int>(tree_to_shwi(TREE_VALUE(TREE_VALUE(mark)))) : std::nullopt;
}

bool calls_out(basic_block block) {
  const std::vector<gimple *> body = statements(block);
  return std::any_of(body.begin(), body.end(), [](gimple *stmt) {
    if (!is_gimple_call(stmt) || !gimple_vdef(stmt) || is_count_load(stmt))
      return false;
    tree callee = gimple_call_fndecl(stmt);
    return !accessor_size(callee) && !model::is_isolated_method(callee) &&
           !gimple_call_fnspec(as_a<gcall *>(stmt)).known_p();
  });
}

// The size of the current function's fast path, if it has one with a check on it. The
// branch of a check may lie in the caller, as for `needsDetach()`.
std::optional<int> fast_path_size() {
  const survey function(history{});
  basic_block first = single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun));
  if (calls_out(first))
    return std::nullopt;
  const std::optional<region> paths = region::between(
      first, [&](edge path) { return !function.leads_to_detach(path) && !calls_out(path->dest); },
      [](basic_block block) { return find_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun)) != nullptr; });
  if (!paths)
    return std::nullopt;
  int size = 0;
  bool checked = false;
  for (basic_block block : paths->blocks())
    for (gimple *stmt : statements(block)) {
      std::optional<int> inner;
      if (is_count_load(stmt))
        inner = -check_cost;
      else if (is_gimple_call(stmt))
        inner = accessor_size(gimple_call_fndecl(stmt));
      checked |= inner.has_value();
      size += inner.value_or(estimate_num_insns(stmt, &eni_size_weights));
    }
  return checked ? std::optional(std::max(size, 0)) : std::nullopt;
}

bool may_be_accessor(cgraph_node *node) {
  if (!node->has_gimple_body_p() || opt_for_fn(node->decl, optimize) < 2 ||
      DECL_UNINLINABLE(node->decl) || !gimple_in_ssa_p(node->get_fun()))
    return false;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (is_count_load(call->call_stmt) || accessor_size(call->callee->decl))
      return true;
  return model::has_plain_cow_counts();
}

// The accessors that a loop calls, directly or through other accessors.
std::vector<cgraph_node *> accessors_run_by_loops(const std::vector<cgraph_node *> &callers_first) {
  std::vector<cgraph_node *> found;
  std::unordered_set<cgraph_node *> seen;
  for (cgraph_node *caller : callers_first)
    for (cgraph_edge *call = caller->callees; call; call = call->next_callee) {
      cgraph_node *callee = call->callee->ultimate_alias_target();
      if (call->call_stmt && accessor_size(callee->decl) && !caller->optimize_for_size_p() &&
          (seen.count(caller) || bb_loop_depth(gimple_bb(call->call_stmt)) > 0) &&
          seen.insert(callee).second)
        found.push_back(callee);
    }
  return found;
}

class marking_pass : public simple_ipa_opt_pass {
public:
  marking_pass() : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "rcopt-cow-mark"), g) {}

  bool gate(function *) override {
    return options().cow && !seen_error() && unit_may_have_checks();
  }

  unsigned execute(function *) override {
    std::vector<cgraph_node *> callers_first(symtab->cgraph_count);
    callers_first.resize(ipa_reverse_postorder(callers_first.data()));
    for (auto node = callers_first.rbegin(); node != callers_first.rend(); ++node)
      if (may_be_accessor(*node))
        mark(*node);
    for (cgraph_node *node : accessors_run_by_loops(callers_first))
      outline_detach(node);
    return 0;
  }

private:
  static void mark(cgraph_node *node) {
    push_cfun(node->get_fun());
    const std::optional<int> size = model::is_cow_accessor(node->decl) && !node->split_part
                                        ? modelled_accessor_size
                                        : fast_path_size();
    pop_cfun();
    if (size && *size <= max_accessor_size)
      DECL_ATTRIBUTES(node->decl) =
          tree_cons(get_identifier(accessor_attribute), build_tree_list(NULL_TREE, size_int(*size)),
                    DECL_ATTRIBUTES(node->decl));
  }
};

// Whether GCC could have inlined CALL into ROOT, and only found it too large.
bool was_refused_for_size(const cgraph_edge *call, const cgraph_node *root, tree callee) {
  switch (call->inline_failed) {
  case CIF_MAX_INLINE_INSNS_SINGLE_LIMIT:
  case CIF_MAX_INLINE_INSNS_AUTO_LIMIT:
  case CIF_INLINE_UNIT_GROWTH_LIMIT:
  case CIF_LARGE_FUNCTION_GROWTH_LIMIT:
  case CIF_UNLIKELY_CALL:
    return DECL_FUNCTION_SPECIFIC_OPTIMIZATION(root->decl) ==
               DECL_FUNCTION_SPECIFIC_OPTIMIZATION(callee) &&
           DECL_FUNCTION_SPECIFIC_TARGET(root->decl) == DECL_FUNCTION_SPECIFIC_TARGET(callee);
  default:
    return false;
  }
}

bool is_inlined_from(const cgraph_node *body, tree function) {
  for (; body->inlined_to; body = body->callers->caller)
    if (body->decl == function)
      return true;
  return body->decl == function;
}

// The size that inlining CALL adds to ROOT, if that should be done.
std::optional<int> cost_of_inlining(cgraph_edge *call, cgraph_node *root) {
  availability available = AVAIL_NOT_AVAILABLE;
  cgraph_node *callee = call->callee->ultimate_alias_target(&available, call->caller);
  const ipa_call_summary *site = ipa_call_summaries->get(call);
  if (!site || site->loop_depth == 0 || available < AVAIL_AVAILABLE ||
      !accessor_size(callee->decl) || !was_refused_for_size(call, root, callee->decl) ||
      call->speculative || (call->count.ipa_p() && !call->maybe_hot_p()) ||
      is_inlined_from(call->caller, callee->decl))
    return std::nullopt;
  const ipa_fn_summary *summary = ipa_fn_summaries->get(callee);
  return summary && summary->inlinable ? std::optional(ipa_size_summaries->get(callee)->size)
                                       : std::nullopt;
}

// At link time there are no statements to name.
bool may_inline(cgraph_edge *call) {
  return !call->call_stmt || may_transform(call->call_stmt, "inlining an accessor");
}

// Returns whether anything was inlined.
bool inline_accessors_into(cgraph_node *root) {
  int budget = max_caller_growth;
  for (std::deque<cgraph_node *> bodies = {root}; !bodies.empty(); bodies.pop_front()) {
    std::vector<cgraph_edge *> sites;
    for (cgraph_edge *call = bodies.front()->callees; call; call = call->next_callee)
      sites.push_back(call);
    for (cgraph_edge *call : sites) {
      if (const auto cost = call->inline_failed ? cost_of_inlining(call, root) : std::nullopt;
          cost && *cost <= budget && may_inline(call)) {
        budget -= *cost;
        inline_call(call, true, nullptr, nullptr, true);
      }
      if (!call->inline_failed)
        bodies.push_back(call->callee);
    }
  }
  return budget < max_caller_growth;
}

class inlining_pass : public ipa_opt_pass_d {
public:
  inlining_pass()
      : ipa_opt_pass_d(describe_pass(IPA_PASS, "rcopt-cow-inline"), g, nullptr, nullptr, nullptr,
                       nullptr, nullptr, nullptr, 0, nullptr, nullptr) {}

  bool gate(function *) override { return options().cow && unit_may_have_checks(); }

  unsigned execute(function *) override {
    if (!ipa_call_summaries)
      return 0;
    // Inlining may remove a node, so the list holds declarations.
    std::vector<tree> roots;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
      if (!node->inlined_to && opt_for_fn(node->decl, optimize) >= 2 &&
          !node->optimize_for_size_p())
        roots.push_back(node->decl);
    }
    bool changed = false;
    for (tree root : roots)
      if (node = cgraph_node::get(root); node && !node->inlined_to)
        changed |= inline_accessors_into(node);
    return changed ? TODO_remove_functions : 0;
  }
};

} // namespace

void register_accessor_passes() {
  insert_pass(new marking_pass, PASS_POS_INSERT_AFTER, "ipa-remove_symbols");
  insert_pass(new inlining_pass, PASS_POS_INSERT_AFTER, "ipa-inline");
}

} // namespace rcopt::cow
