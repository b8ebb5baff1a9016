// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/scalariser.h"

#include "analysis/callees.h"
#include "analysis/summaries.h"
#include "model/fit.h"
#include "scalarise/cleanup.h"
#include "scalarise/inline-policy.h"
#include "scalarise/inlining.h"
#include "scalarise/lowering.h"
#include "scalarise/marking.h"
#include "scalarise/scratch.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "analysis/call-cycles.h"
#include "scalarise/profit.h"
#include "scalarise/interposition.h"

namespace rcopt {
namespace {

// The largest function that may be inlined although it is not worth trying itself.
constexpr int max_size_of_idle_wrapper = 30;

struct function_record {
  // The position of the function's call cycle, callees first.
  unsigned cycle = 0;
  // By pass, in the function and in the callees that it may inline.
  std::vector<ingredients> found;
  call_site worst_site = call_site::nowhere;
  cgraph_node *scratch = nullptr;
  // What the passes would still gain in the scratch body.
  int gain_left = 0;
  // The statements inlined into the scratch body that GCC would have left in their callees.
  int added = 0;
  bool scalarisable = false;
  // It had ingredients before any pass removed them.
  bool needs_aggregates_scalarised = false;

  function *body() const { return DECL_STRUCT_FUNCTION(scratch->decl); }
  bool has_ingredients() const {
    return std::any_of(found.begin(), found.end(), [](ingredients bits) { return bits != 0; });
  }
};

class scalariser {
public:
  explicit scalariser(const std::vector<const body_pass *> &passes) : m_passes(passes) {}

  void run() {
    for (const call_cycle &cycle : call_cycles()) {
      visit(cycle);
      for (cgraph_node *node : cycle)
        if (is_replaceable_at_load(node) &&
            ((m_records[node].scalarisable && m_records[node].needs_aggregates_scalarised) ||
             is_quiet(node)))
          m_guards.trust(node);
    }
    for (cgraph_node *variant : m_variant_order) {
      const editing_scope scope(variant);
      finish();
      summarise_from(variant, nullptr);
    }
    for (cgraph_node *node : m_cloned) {
      summarise_from(node, nullptr);
      m_records[node].scratch->remove();
    }
    forget_markers();
  }

  bool has_scalarised_body(cgraph_node *callee) {
    const auto found = m_records.find(callee);
    if (found == m_records.end() || !found->second.scalarisable ||
        !tree_versionable_function_p(callee->decl))
      return false;
    const function_record &record = found->second;
    // Without a scratch body, the destructor of a handle still looks like a barrier.
    if (!has_quiet_path(summarised_body(callee)) && (record.scratch || !record.has_ingredients()))
      return false;
    if (!record.scratch)
      make_wrapper(callee);
    if (!is_summarised_from_markers(callee))
      summarise_from(callee, record.body());
    return true;
  }

  cgraph_node *variant_of(cgraph_node *callee, const std::string &key, variant_kind kind,
                          const std::function<void()> &edit) {
    const auto [entry, is_new] = m_variants.try_emplace({callee, key}, nullptr);
    if (is_new)
      make_variant(callee, kind, edit, entry->second);
    // Until it is proved, only the variant itself may rely on it.
    const bool is_unproved = m_unproved.count(entry->second) && entry->second->decl != cfun->decl;
    return is_unproved ? nullptr : entry->second;
  }

  bool is_variant(const cgraph_node *node) const {
    return std::find(m_variant_order.begin(), m_variant_order.end(), node) != m_variant_order.end();
  }

private:
  // RESULT is set early, so that the recursive calls in the variant can call the variant.
  void make_variant(cgraph_node *callee, variant_kind kind, const std::function<void()> &edit,
                    cgraph_node *&result) {
    cgraph_node *variant = result = clone_function(m_records[callee].scratch, "rcopt", true);
    m_variant_order.push_back(variant);
    if (kind == variant_kind::quiet)
      m_unproved.insert(variant);
    const editing_scope scope(variant);
    trial_log log;
    int gain = 0;
    log.record([&] {
      edit();
      prepare();
      summarise_from(variant, cfun);
      gain = sum_over_passes(&body_pass::simplify);
      gain += sum_over_passes(&body_pass::estimate);
    });
    refresh_summary(variant);
    if (kind == variant_kind::quiet && is_quiet(variant))
      m_unproved.erase(variant);
    if (gain > m_records[callee].gain_left && !m_unproved.count(variant))
      log.publish(true);
    else
      result = nullptr;
  }

  void visit(const call_cycle &cycle) {
    m_cycles++;
    std::vector<cgraph_node *> candidates;
    for (cgraph_node *node : cycle)
      if (survey(node))
        candidates.push_back(node);
    if (candidates.empty())
      return;
    recursion_binding binding(candidates.front());
    for (cgraph_node *node : candidates)
      make_scratch(node);
    for (cgraph_node *node : candidates) {
      const editing_scope scope(m_records[node].scratch);
      prepare();
      summarise_from(node, cfun);
    }
    // Settles the summaries of a recursive cycle while no body of it is being changed.

    std::for_each(candidates.begin(), candidates.end(), is_quiet);
    for (cgraph_node *node : candidates)
      if (optimise(node))
        binding.make_permanent();
  }

  // Fills in NODE's record, and returns whether some pass may gain in it.
  bool survey(cgraph_node *node) {
    function_record &record = m_records[node];
    record.cycle = m_cycles;
    // It may have been summarised before its callees were trusted.
    refresh_summary(node);
    record.scalarisable = !is_opaque_to_scalariser(node) && can_scalarise(node);
    if (!record.scalarisable)
      return false;
    describe_body(record, DECL_STRUCT_FUNCTION(node->decl));
    record.needs_aggregates_scalarised = record.has_ingredients();
    if (!may_gain(node))
      return false;
    if (is_worth_trying(node->get_fun(), [this](gimple *stmt) { return is_opportunity(stmt); }))
      return true;
    // Its callers would only try it after all.
    record.scalarisable = size_of(node->get_fun()) <= max_size_of_idle_wrapper;
    record.worst_site = record.scalarisable ? record.worst_site : call_site::nowhere;
    return false;
  }

  bool may_gain(cgraph_node *node) const {
    const std::vector<ingredients> &found = m_records.at(node).found;
    for (size_t i = 0; i < m_passes.size(); i++)
      if (m_passes[i]->may_gain(found[i]) ||
          m_passes[i]->may_gain_with_callees(found[i], found_in_callees(node, i)))
        return true;
    return false;
  }

  bool is_opportunity(gimple *stmt) const {
    const auto callee =
        m_records.find(is_gimple_call(stmt) ? known_callee(as_a<gcall *>(stmt)) : nullptr);
    const bool is_described = callee != m_records.end() && callee->second.scalarisable;
    for (size_t i = 0; i < m_passes.size(); i++)
      if (m_passes[i]->is_opportunity(m_passes[i]->ingredients_of(stmt) |
                                      (is_described ? callee->second.found[i] : 0)))
        return true;
    return false;
  }

  ingredients found_in_callees(cgraph_node *node, size_t pass) const {
    ingredients found = 0;
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
      if (const auto callee = m_records.find(call->callee->ultimate_alias_target());
          callee != m_records.end() && callee->second.scalarisable)
        found |= callee->second.found[pass];
    return found;
  }

  // BODY is the function's own until it has a scratch body, in which the inlining has been done.
  void describe_body(function_record &record, function *body) const {
    record.found.assign(m_passes.size(), 0);
    for (gimple *stmt : statements(body)) {
      const function_record *callee =
          record.scratch ? nullptr : inlinable_record(stmt, record.cycle);
      for (size_t i = 0; i < m_passes.size(); i++)
        record.found[i] |= m_passes[i]->ingredients_of(stmt) | (callee ? callee->found[i] : 0);
    }
    int wanted_size = 0;
    for (size_t i = 0; i < m_passes.size(); i++)
      wanted_size = std::max(wanted_size, m_passes[i]->size_worth_inlining(body, record.found[i]));
    record.worst_site =
        worst_site_to_inline(body, record.scratch, record.has_ingredients(), wanted_size);
  }

  // The record of the function that STMT calls, if a function of the cycle CALLER may inline it.
  const function_record *inlinable_record(gimple *stmt, unsigned caller) const {
    const auto *call = dyn_cast<gcall *>(stmt);
    const auto record = m_records.find(call ? known_callee(call) : nullptr);
    if (record == m_records.end() || record->second.worst_site == call_site::nowhere ||
        record->second.cycle >= caller)
      return nullptr;
    const auto keeps = [call](const body_pass *pass) { return pass->keeps_call(call); };
    return std::any_of(m_passes.begin(), m_passes.end(), keeps) ? nullptr : &record->second;
  }

  void make_scratch(cgraph_node *node) {
    function_record &record = m_records[node];
    if (record.scratch)
      return;
    for (gcall *call : calls(DECL_STRUCT_FUNCTION(node->decl)))
      if (const function_record *callee = inlinable_record(call, record.cycle);
          callee && !callee->scratch)
        make_wrapper(known_callee(call));
    record.scratch = clone_function(node, "rcopt_scratch", false);
    m_cloned.push_back(node);
    const editing_scope scope(record.scratch);
    scalarise(record);
  }

  // A scratch body that is only there to be inlined.
  void make_wrapper(cgraph_node *node) {
    make_scratch(node);
    describe_body(m_records[node], m_records[node].body());
  }

  void scalarise(function_record &record) {
    for (gcall *call : calls(cfun))
      if (flag_exceptions && stmt_ends_bb_p(call) && never_throws(call))
        gimple_call_set_nothrow(call, true);
    fix_up_cfg();
    mark_pointer_primitives();
    inline_wrappers(record);
    if (record.needs_aggregates_scalarised)
      scalarise_aggregates();
    else if (!is_tiny(cfun))
      propagate_values();
  }

  void inline_wrappers(function_record &caller) {
    caller.added = 0;
    std::vector<std::pair<gcall *, cgraph_node *>> chosen;
    inline_budget budget;
    for (gcall *call : calls(cfun)) {
      const function_record *callee = inlinable_record(call, caller.cycle);
      if (!callee || !callee->scratch || !can_inline(known_callee(call), callee->scratch) ||
          !budget.admits(call, callee->body(), callee->worst_site))
        continue;
      chosen.emplace_back(call, callee->scratch);
      const int size = size_of(callee->body());
      caller.added +=
          gcc_would_inline(known_callee(call), size - callee->added) ? callee->added : size;
    }
    if (chosen.empty())
      return;
    inline_calls(chosen);
    fix_up_cfg();
  }

  void prepare() const {
    for (const body_pass *pass : m_passes)
      pass->prepare();
  }

  int sum_over_passes(int (body_pass::*phase)() const) const {
    int gain = 0;
    for (const body_pass *pass : m_passes)
      gain += (pass->*phase)();
    return gain;
  }

  // Tries the passes on the scratch body, and returns whether they gain enough.
  bool try_passes(cgraph_node *node, int fallback_size, trial_log &log) {
    function_record &record = m_records[node];
    const editing_scope scope(record.scratch);
    int gain = 0;
    log.record([&] {
      gain = sum_over_passes(&body_pass::simplify);
      gain += record.gain_left = sum_over_passes(&body_pass::estimate);
    });
    describe_body(record, cfun);
    if (!is_quiet(node))
      refresh_summary(node);
    const bool pays = is_worth_committing(gain, record.added, fallback_size);
    if (dump_file) {
      dump_summary(dump_file, node);
      fprintf(dump_file, "the scratch body of %s gains %d\n", node->name(), gain);
      dump_function_to_file(cfun->decl, dump_file, dump_flags);
    }
    log.publish(pays);
    return pays;
  }

  // Returns whether NODE changed.
  bool optimise(cgraph_node *node) {
    trial_log log;
    const std::vector<cgraph_node *> relied_on = m_guards.relied_on_by(node);
    const bool needs_guard = !relied_on.empty();
    if ((needs_guard && !can_fall_back(node)) ||
        !try_passes(node, needs_guard ? size_of(node->get_fun()) : 0, log))
      return false;
    cgraph_node *fallback = needs_guard ? make_fallback(node) : nullptr;
    const editing_scope scope(node);
    log.replay([&] {
      scalarise(m_records[node]);
      prepare();
      sum_over_passes(&body_pass::simplify);
    });
    finish();
    if (fallback)
      guard_entry(relied_on, fallback);
    return true;
  }

  void finish() const {
    for (const body_pass *pass : m_passes)
      pass->finish();
    lower_markers();
    if (dump_file)
      dump_function_to_file(cfun->decl, dump_file, dump_flags);
  }

  const std::vector<const body_pass *> &m_passes;
  std::unordered_map<cgraph_node *, function_record> m_records;
  std::vector<cgraph_node *> m_cloned;
  std::map<std::pair<cgraph_node *, std::string>, cgraph_node *> m_variants;
  std::vector<cgraph_node *> m_variant_order;
  std::unordered_set<cgraph_node *> m_unproved;
  interposition_guards m_guards;
  unsigned m_cycles = 0;
};

bool has_trigger(const std::vector<const body_pass *> &passes) {
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    for (const body_pass *pass : passes)
      if (node->callers && pass->is_trigger(node->decl))
        return true;
  }
  return false;
}

scalariser *running;

class scalariser_pass final : public simple_ipa_opt_pass {
public:
  explicit scalariser_pass(std::vector<const body_pass *> passes)
      : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "rcopt_scalarise"), g),
        m_passes(std::move(passes)) {}

  // A sanitizer or a coverage count is there to watch the operations of the source.
  bool gate(function *) override {
    return optimize && !seen_error() && !flag_sanitize && !flag_test_coverage && !flag_tm;
  }

  unsigned execute(function *) override {
    if (has_trigger(m_passes)) {
      scalariser instance(m_passes);
      running = &instance;
      instance.run();
      running = nullptr;
    }
    model::report_misfits();
    return 0;
  }

private:
  std::vector<const body_pass *> m_passes;
};

} // namespace

bool has_scalarised_body(cgraph_node *callee) {
  return running->has_scalarised_body(callee);
}

cgraph_node *variant_of(cgraph_node *callee, const std::string &key, variant_kind kind,
                        const std::function<void()> &edit) {
  return running->variant_of(callee, key, kind, edit);
}

bool is_variant(tree fndecl) {
  return running->is_variant(cgraph_node::get(fndecl));
}

void register_scalariser(std::vector<const body_pass *> passes) {
  if (!passes.empty())
    insert_pass(new scalariser_pass(std::move(passes)), PASS_POS_INSERT_BEFORE,
                "ipa-opt_local_passes");
}

} // namespace rcopt
