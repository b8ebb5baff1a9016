// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/scalariser.h"

#include "analysis/callees.h"
#include "analysis/summaries.h"
#include "model/fit.h"
#include "scalarise/inline-policy.h"
#include "scalarise/inlining.h"
#include "scalarise/lowering.h"
#include "scalarise/scratch.h"
#include "support/passes.h"
#include "support/remarks.h"
#include "analysis/call-cycles.h"
#include "scalarise/profit.h"
#include "scalarise/interposition.h"
#include "scalarise/bodies.h"

namespace rcopt {
namespace {

class scalariser {
public:
  explicit scalariser(const std::vector<const body_pass *> &passes) : m_passes(passes) {}

  void run() {
    for (const call_cycle &cycle : call_cycles()) {
      visit(cycle);
      for (cgraph_node *node : cycle)
        if (is_replaceable_at_load(node) && is_worth_relying_on(node))
          m_guards.trust(node);
    }
    for (cgraph_node *variant : m_variant_order) {
      const editing_scope scope(variant);
      finish();
      summarise_from(variant, nullptr);
    }
    m_bodies.remove_scratch_bodies();
    forget_markers();
  }

  bool has_scalarised_body(cgraph_node *callee) {
    const function_record &record = m_bodies[callee];
    if (!record.scalarisable || !tree_versionable_function_p(callee->decl))
      return false;
    // Without a scratch body, the destructor of a handle still looks like a barrier.
    if (!has_quiet_path(summarised_body(callee)) && (record.scratch || !record.has_ingredients()))
      return false;
    if (!record.scratch)
      m_bodies.make_wrapper(callee);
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
    cgraph_node *variant = result = clone_function(m_bodies[callee].scratch, "rcopt", true);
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
    if (gain > m_bodies[callee].gain_left && !m_unproved.count(variant))
      log.publish(true);
    else
      result = nullptr;
  }

  bool is_worth_relying_on(cgraph_node *node) {
    return (m_bodies[node].scalarisable && m_bodies[node].had_ingredients) || is_quiet(node);
  }

  void visit(const call_cycle &cycle) {
    m_cycles++;
    std::vector<cgraph_node *> candidates;
    for (cgraph_node *node : cycle)
      if (m_bodies.survey(node, m_cycles))
        candidates.push_back(node);
    if (candidates.empty())
      return;
    recursion_binding binding(candidates.front());
    for (cgraph_node *node : candidates)
      m_bodies.make_scratch(node);
    for (cgraph_node *node : candidates) {
      const editing_scope scope(m_bodies[node].scratch);
      prepare();
      summarise_from(node, cfun);
    }
    // Settles the summaries of a recursive cycle while no body of it is being changed.
    std::for_each(candidates.begin(), candidates.end(), is_quiet);
    for (cgraph_node *node : candidates)
      if (optimise(node))
        binding.make_permanent();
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
    function_record &record = m_bodies[node];
    const editing_scope scope(record.scratch);
    int gain = 0;
    log.record([&] {
      gain = sum_over_passes(&body_pass::simplify);
      gain += record.gain_left = sum_over_passes(&body_pass::estimate);
    });
    m_bodies.describe_body(record, cfun);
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
      m_bodies.scalarise(m_bodies[node]);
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
  body_store m_bodies{m_passes};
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
