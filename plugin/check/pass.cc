// SPDX-License-Identifier: GPL-3.0-or-later
// The ownership checker.
//
//   item = PyFloat_FromDouble (x);         // owned
//   if (PyList_SetItem (list, i, item))    // consumed, even on failure
//     Py_DECREF (item);                    // warning: [rcopt-over-release]
//
// Every owned reference must be consumed exactly once on every path, and neither it, a borrow of it
// nor a pointer into it may be used afterwards. The pass runs each function symbolically, just
// after SSA construction, so it sees the same code at every -O level. It changes nothing.
//
//   explorer, compaction    which paths are followed, within budgets
//   statements, arithmetic  what a statement or a branch does to a path
//   memory, ledger          cells, and the counting of references
//   conventions, boundary   contracts from the models, and from the bodies of helpers
//   calls                   what a contract does to a path
//
// Whatever the checker cannot follow escapes, and nothing is said of an object that has escaped.
#include "check/pass.h"

#include "support/gcc.h"

#include "check/boundary.h"
#include "check/conventions.h"
#include "check/explorer.h"
#include "check/findings.h"
#include "check/suppression.h"
#include "support/options.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt::check {
namespace {

// A helper that lies deeper than this below the function being checked counts as unknown.
constexpr unsigned max_call_depth = 32;

// The function whose body runs when FNDECL is called, if the checker can read it.
function *body_of(tree fndecl) {
  cgraph_node *node = fndecl ? cgraph_node::get(fndecl) : nullptr;
  if (!node || (DECL_WEAK(fndecl) && !DECL_COMDAT(fndecl)))
    return nullptr;
  node = node->ultimate_alias_target();
  function *body = node->has_gimple_body_p() ? DECL_STRUCT_FUNCTION(node->decl) : nullptr;
  return body && body->cfg && gimple_in_ssa_p(body) && !body->calls_setjmp ? body : nullptr;
}

// A wildcard only guesses, so a body that can be read comes before it.
const model::convention *rules_for(tree fndecl) {
  const model::convention *rules = model::convention_of(fndecl);
  return rules && (rules->is_named || !body_of(fndecl)) ? rules : nullptr;
}

// Such a function is unbalanced by design.
bool is_primitive(tree fndecl) {
  const model::convention *rules = rules_for(fndecl);
  return rules && (rules->treats_first_as(model::argument_role::retain) ||
                   rules->treats_first_as(model::argument_role::release));
}

class checker {
public:
  void check(function *fn);

private:
  struct function_record {
    std::optional<bool> touches_references;
    bool is_started = false;
    std::optional<contract> summary;
  };

  bool touches_references(function *fn, unsigned depth);
  bool is_pure(function *fn);
  const std::optional<contract> &summary_of(function *fn);
  contract contract_of(const gcall *call);

  std::unordered_map<function *, function_record> m_functions;
  unsigned m_depth = 0;
};

bool checker::touches_references(function *fn, unsigned depth) {
  std::optional<bool> &known = m_functions[fn].touches_references;
  if (known || depth > max_call_depth)
    return known.value_or(false);
  known = false;
  for (const gcall *call : calls(fn)) {
    tree callee = gimple_call_fndecl(call);
    if (model::convention_of(callee) ||
        (body_of(callee) && touches_references(body_of(callee), depth + 1)))
      return *(known = true);
  }
  return false;
}

// GCC has not yet found out which functions are pure, and at -O0 never does.
bool checker::is_pure(function *fn) {
  const std::vector<gimple *> all = statements(fn);
  return std::all_of(all.begin(), all.end(), [&](gimple *stmt) {
    if (gimple_store_p(stmt) || is_a<gasm *>(stmt))
      return false;
    const auto *call = dyn_cast<gcall *>(stmt);
    return !call || gimple_call_noreturn_p(call) || contract_of(call).is_pure;
  });
}

// Checks FN the first time. Nothing if it is still being checked, or is too hard.
const std::optional<contract> &checker::summary_of(function *fn) {
  function_record &record = m_functions[fn];
  if (m_depth > max_call_depth || std::exchange(record.is_started, true))
    return record.summary;
  push_cfun(fn);
  m_depth++;
  findings report;
  exploration found = explore([this](const gcall *call) { return contract_of(call); }, report);
  found.summary.is_pure = is_pure(fn);
  if (dump_file)
    fprintf(dump_file, "\n;; Function %s: %zu outcomes\n\n", function_name(fn),
            found.summary.outcomes.size());
  if (found.is_complete)
    record.summary = std::move(found.summary);
  else if (const std::vector<gcall *> all = calls(fn); !all.empty())
    remark_missed(all.front(), "ownership was checked on only some paths, as the function has too "
                               "many; split it to have all checked");
  report.print();
  m_depth--;
  pop_cfun();
  return record.summary;
}

contract checker::contract_of(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  if (const model::convention *rules = rules_for(callee))
    return modelled_contract(call, *rules);
  function *body = body_of(callee);
  // A variadic or nested function reaches more than its parameters.
  if (body && !gimple_call_chain(call) &&
      list_length(DECL_ARGUMENTS(body->decl)) == static_cast<int>(gimple_call_num_args(call)))
    if (const std::optional<contract> &summary = summary_of(body))
      return gimple_call_lhs(call) ? *summary : summary->ignoring_result();
  return unknown_contract(call);
}

void checker::check(function *fn) {
  if (!is_primitive(fn->decl) && (is_callback(fn->decl) || touches_references(fn, 0)))
    summary_of(fn);
}

class check_pass : public simple_ipa_opt_pass {
public:
  check_pass() : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "rcopt-check"), g) {}

  bool gate(function *) override { return !seen_error() && !in_lto_p; }

  unsigned execute(function *) override {
    std::vector<function *> bodies;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
      if (function *body = body_of(node->decl))
        bodies.push_back(body);
    }
    std::stable_sort(bodies.begin(), bodies.end(),
                     [](function *a, function *b) { return a->funcdef_no < b->funcdef_no; });
    checker unit;
    for (function *body : bodies)
      unit.check(body);
    return 0;
  }
};

} // namespace

void register_pass(const char *plugin_name) {
  register_suppression_attribute(plugin_name);
  if (options().warn)
    insert_pass(new check_pass, PASS_POS_INSERT_AFTER, "ipa-build_ssa_passes");
}

} // namespace rcopt::check
