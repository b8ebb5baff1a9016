// SPDX-License-Identifier: GPL-3.0-or-later
// Takes the uniqueness checks of copy-on-write containers out of loops.
//
//   do {                               retry:
//     if (v.d->count > 1)                if (v.d->count != 1) goto original;      // the guard
//       v.detach();                      p = v.ptr;
//     v.ptr[i] += 1;                     do {                                     // the fast copy
//     if (i == at)                         p[i] += 1;
//       saved = v;                         if (i == at) goto save;                // a side exit
//   } while (++i < n);                   } while (++i < n);
//                                        goto done;
//                                      original:
//                                        if (v.d->count > 1) v.detach();
//                                        v.ptr[i] += 1;
//                                        if (i == at) save: saved = v;
//                                        if (++i < n) goto retry;
//
// The copy holds the paths on which nothing can share or change the container, so what the guard
// saw stays true in it. Every other path leaves for the same point of the original, which finishes
// the iteration and tries the guard again. Only the original ever detaches, so nothing detaches
// earlier or more often than in the source.
//
// Loops are taken innermost first. To the loop around it, a guard is a check like any other.
#include "cow/pass.h"

#include "cow/accessors.h"
#include "cow/fast-copy.h"
#include "cow/loops.h"
#include "cow/polish.h"
#include "cow/probes.h"
#include "cow/sequences.h"
#include "model/fit.h"
#include "support/emit.h"
#include "support/options.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"

namespace rcopt::cow {
namespace {

// How many loops around a check are considered.
constexpr unsigned max_nest_height = 5;

std::string counted_checks(unsigned count) {
  return format("%u uniqueness check%s", count, count == 1 ? "" : "s");
}

std::string summarise(const plan &design) {
  std::string text = "removed " + counted_checks(design.saved_checks()) + " from the loop";
  if (const unsigned once = design.saved_checks(saved_load::source::reminder))
    text += format("; %u made once, on first use", once);
  if (!design.kept_checks.empty())
    text += format("; %zu kept", design.kept_checks.size());
  return text;
}

// The numbers of the loops with checks. A loop comes a level after the last of its inner loops.
std::vector<std::vector<int>> loops_by_height(const survey &function) {
  std::map<int, unsigned> height_of;
  for (gimple *check : function.checks()) {
    unsigned height = 0;
    for (loop *cycle = gimple_bb(check)->loop_father; loop_outer(cycle); cycle = loop_outer(cycle))
      height_of[cycle->num] = std::max(height_of[cycle->num], height++);
  }
  std::vector<std::vector<int>> levels;
  for (const auto &[number, height] : height_of) {
    levels.resize(std::max<size_t>(levels.size(), height + 1));
    levels[height].push_back(number);
  }
  return levels;
}

class function_optimiser {
public:
  // Returns whether the function changed.
  bool run() {
    m_survey.emplace(m_done);
    const std::vector<std::vector<int>> levels = loops_by_height(*m_survey);
    for (unsigned height = 0; height < levels.size(); height++)
      carry_out(plan_loops(levels[height], height));
    carry_out(plan_straight_code());
    if (m_done.copied.empty())
      return false;
    polish_copies(m_done.copied);
    if (options().verify)
      expand_probes();
    finish_edits();
    rebuild_frequencies();
    return true;
  }

private:
  struct change {
    plan design;
    gimple *anchor;
    std::string summary;
  };

  std::vector<change> plan_loops(const std::vector<int> &numbers, unsigned height) {
    loop_planner planner(*m_survey);
    std::vector<change> changes;
    for (const int number : numbers) {
      loop *cycle = get_loop(cfun, number);
      if (!cycle || !planner.has_checks(cycle))
        continue;
      std::variant<plan, refusal> outcome =
          height < max_nest_height
              ? planner.plan_for(cycle)
              : refusal{format("its nest is more than %u loops deep", max_nest_height)};
      if (plan *design = std::get_if<plan>(&outcome)) {
        const std::string summary = summarise(*design);
        changes.push_back({std::move(*design), anchor_of(cycle), summary});
      } else if (const std::string &reason = std::get<refusal>(outcome).reason; !reason.empty())
        remark_missed(anchor_of(cycle), "uniqueness checks stay in the loop: " + reason);
    }
    return changes;
  }

  std::vector<change> plan_straight_code() {
    std::vector<change> changes;
    for (plan &design : plan_sequences(*m_survey, m_done)) {
      gimple *first = design.kept_checks.front();
      const unsigned saved = design.saved_checks();
      changes.push_back(
          {std::move(design), first,
           format("removed %u repeat%s of a uniqueness check", saved, saved == 1 ? "" : "s")});
    }
    return changes;
  }

  void carry_out(const std::vector<change> &changes) {
    bool changed = false;
    for (const change &each : changes) {
      if (!may_transform(each.anchor, each.summary))
        continue;
      remark_optimized(each.anchor, each.summary);
      if (!std::exchange(changed, true))
        free_numbers_of_iterations_estimates(cfun);
      make_fast_copy(each.design, gimple_location(each.anchor), m_done);
    }
    if (!changed)
      return;
    finish_edits();
    m_survey.emplace(m_done);
  }

  history m_done;
  std::optional<survey> m_survey;
};

bool has_count_load(function *fn) {
  const std::vector<gimple *> body = statements(fn);
  return std::any_of(body.begin(), body.end(), is_count_load);
}

// A value that lives across an abnormal edge cannot have a second definition.
gimple *abnormal_jump(function *fn) {
  for (basic_block block : blocks(fn))
    if (has_abnormal_or_eh_outgoing_edge_p(block))
      for (edge out : successors(block))
        if (out->flags & EDGE_ABNORMAL)
          return last_statement(block);
  return nullptr;
}

class cow_pass : public gimple_opt_pass {
public:
  cow_pass() : gimple_opt_pass(describe_pass(GIMPLE_PASS, "rcopt-cow"), g) {}

  // ThreadSanitizer must see each atomic load.
  bool gate(function *) override {
    return options().cow && optimize >= 2 && !(flag_sanitize & SANITIZE_THREAD) &&
           unit_may_have_checks();
  }

  unsigned execute(function *fn) override {
    if (!has_count_load(fn))
      return 0;
    if (gimple *jump = abnormal_jump(fn)) {
      remark_missed(jump, "uniqueness checks stay in a function with setjmp or a computed goto");
      return 0;
    }
    const bool changed = function_optimiser().run();
    model::report_misfits();
    return changed ? TODO_cleanup_cfg : 0;
  }
};

} // namespace

void register_passes() {
  register_tag_pass();
  register_accessor_passes();
  // After the copying of loop headers, a loop's body is sure to run once its header is reached.
  insert_pass(new cow_pass, PASS_POS_INSERT_AFTER, "tree-ch2");
}

} // namespace rcopt::cow
