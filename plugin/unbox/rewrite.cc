// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/rewrite.h"

#include "support/options.h"
#include "support/ranges.h"
#include "unbox/boxing.h"
#include "unbox/variables.h"
#include "unbox/verify.h"

namespace rcopt::unbox {
namespace {

// A variable that holds a virtual box has no value that a debugger could show.
void hide_from_debugger(const web_finder &webs) {
  for (const web &group : webs.webs())
    for (tree name : group.names) {
      imm_use_iterator position;
      gimple *user;
      FOR_EACH_IMM_USE_STMT(user, position, name) {
        if (!gimple_debug_bind_p(user))
          continue;
        gimple_debug_bind_reset_value(user);
        update_stmt(user);
      }
    }
}

// What is known of a loop need not hold for the cycles that its versions form.
void forget_copied_loop(class loop *cycle) {
  cycle->any_upper_bound = cycle->any_likely_upper_bound = cycle->any_estimate = false;
  cycle->safelen = 0;
}

class rewriter {
public:
  explicit rewriter(const plan &change) : m_plan(change) {
    for (const version &each : change.versions)
      for (const transfer &exit : each.exits)
        m_destinations[exit.path] = exit.path->dest;
    std::set<int> used;
    for (const version &each : change.versions) {
      home &place = m_homes.emplace_back(home{each.block, {}});
      if (used.insert(each.block->index).second)
        continue;
      place.block = copy_block(each.block, place.copies);
      if (each.block == each.block->loop_father->header)
        forget_copied_loop(each.block->loop_father);
    }
  }

  void run() {
    for (size_t i = 0; i < m_homes.size(); i++)
      connect_exits(m_plan.versions[i], m_homes[i].block);
    for (size_t i = 0; i < m_homes.size(); i++)
      edit(m_plan.versions[i], m_homes[i]);
  }

private:
  // Where a version lives: in the original block, or in a copy.
  struct home {
    basic_block block;
    std::map<const gimple *, gimple *> copies;

    gimple *own(gimple *original) const { return copies.empty() ? original : copies.at(original); }
  };

  void leave(emitter code, const transfer &way) {
    std::vector<tree> contents;
    for (const auto &[target, source] : way.moves)
      contents.push_back(code.load(m_variable(source)));
    for (size_t i = 0; i < contents.size(); i++)
      code.assign(m_variable(way.moves[i].first), contents[i]);
    redirect_edge_succ(single_succ_edge(code.block()), m_homes[way.target].block);
  }

  // An exception edge gets a landing pad of its own, because a pad has just one block.
  edge splittable(edge path) {
    if (!(path->flags & EDGE_EH))
      return path;
    gimple *thrower = last_statement(path->src);
    basic_block target = path->dest;
    remove_edge(path);
    return single_succ_edge(
        add_landing_pad(thrower, get_eh_region_from_lp_number(lookup_stmt_eh_lp(thrower)), target));
  }

  void connect_exits(const version &source, basic_block block) {
    std::vector<edge> paths;
    for (const transfer &exit : source.exits)
      paths.push_back(find_edge(block, m_destinations.at(exit.path)));
    for (size_t i = 0; i < paths.size(); i++) {
      const location_t where = paths[i]->goto_locus;
      leave(emitter::on_edge(splittable(paths[i]), where), source.exits[i]);
    }
  }

  void edit(const version &source, const home &place) {
    gimple *last = last_statement(place.block);
    const bool has_last_step = !source.steps.empty() && place.own(source.steps.back().stmt) == last;
    for (size_t i = 0; i + has_last_step < source.steps.size(); i++)
      apply(source.steps[i], place.own(source.steps[i].stmt));
    if (!source.shortcuts.empty())
      emit_shortcuts(source, as_a<gcall *>(last));
    if (has_last_step)
      apply(source.steps.back(), last);
  }

  void emit_shortcuts(const version &source, gcall *call) {
    emitter code = emitter::before(call);
    for (const shortcut &way : source.shortcuts) {
      application choice = way.choice;
      for (tree &argument : choice.arguments)
        argument = m_variable(argument);
      const model::box_operation &operation = *choice.operation;
      guarded_code arm = emit_guard(code, choice);
      tree payload = operation.makes ? arm.lower_payload(operation) : NULL_TREE;
      if (options().verify)
        verify_shortcut(arm, call, choice, way.virtual_kinds, payload);
      arm.emit_stores(operation);
      arm.emit_result(operation, gimple_call_lhs(call));
      if (payload)
        arm.code.assign(way.payload ? way.payload : gimple_call_lhs(call),
                        way.payload ? payload : emit_box(arm.code, *operation.makes, payload));
      leave(arm.code, way.next);
    }
    if (!source.exits.empty())
      code.mark_cold();
  }

  void apply(const step &change, gimple *stmt) {
    if (change.before) {
      emitter code = emitter::before(stmt);
      const auto fail = [&](emitter handler) { leave(handler, *change.before->failure); };
      const std::map<int, tree> pointers = emit_boxing(code, *change.before, fail);
      for (const auto &[name, place] : change.before->names)
        code.assign(m_variable(name), emit_address(code, pointers, place));
    }
    if (!change.assignments.empty() || !change.computations.empty() || !change.lends.empty() ||
        !change.reclaims.empty())
      emit_replacement(change, emitter::before(stmt));
    if (!change.keeps_statement)
      remove(stmt);
  }

  void emit_replacement(const step &change, emitter code) {
    for (const object &box : change.lends)
      emit_lending(code, box);
    for (const object &box : change.reclaims)
      emit_reclaiming(code, box);
    for (const auto &[target, source] : change.assignments) {
      tree content = code.load(m_variable(source));
      if (!useless_type_conversion_p(TREE_TYPE(target), TREE_TYPE(content)))
        content = code.compute(VIEW_CONVERT_EXPR, TREE_TYPE(target), content);
      code.assign(m_variable(target), VAR_P(target) ? emit_rounding(code, content) : content);
    }
    for (const computation &each : change.computations) {
      guarded_code place = {code, {{"value", each.payload}}};
      code.assign(m_variable(each.name),
                  emit_conversion(code, TREE_TYPE(each.name), place.lower(*each.source)));
    }
  }

  // The only edge that stays is the one that `connect_exits` has led to a new block.
  void remove(gimple *stmt) {
    basic_block block = gimple_bb(stmt);
    const bool ends_block = stmt_ends_bb_p(stmt);
    gimple_stmt_iterator at = gsi_for_stmt(stmt);
    gsi_remove(&at, true);
    if (!ends_block)
      return;
    for (edge path : successors(block))
      if (path->dest->index < m_original_blocks)
        remove_edge(path);
    single_succ_edge(block)->flags = EDGE_FALLTHRU;
    single_succ_edge(block)->probability = profile_probability::always();
  }

  const plan &m_plan;
  const int m_original_blocks = last_basic_block_for_fn(cfun);
  variable_map m_variable;
  std::vector<home> m_homes;
  std::unordered_map<edge, basic_block> m_destinations;
};

} // namespace

void rewrite(const plan &change, const web_finder &webs) {
  free_dominance_info(CDI_DOMINATORS);
  free_dominance_info(CDI_POST_DOMINATORS);
  free_numbers_of_iterations_estimates(cfun);
  loops_state_set(LOOPS_NEED_FIXUP);
  hide_from_debugger(webs);
  rewriter(change).run();
  finish_edits();
}

} // namespace rcopt::unbox
