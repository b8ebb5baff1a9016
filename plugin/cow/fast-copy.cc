// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/fast-copy.h"

#include "cow/emit-prologue.h"
#include "cow/probes.h"
#include "support/options.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// The original of a loop keeps this fraction of its measured counts.
constexpr int original_share_divisor = 50;

std::vector<gimple *> statements_without_labels(basic_block block) {
  std::vector<gimple *> body = statements(block);
  body.erase(body.begin(), std::find_if_not(body.begin(), body.end(),
                                            [](gimple *stmt) { return is_a<glabel *>(stmt); }));
  return body;
}

edge split_after(basic_block block, gimple *stmt) {
  return stmt ? split_block(block, stmt) : split_block_after_labels(block);
}

// What the pragmas say of a loop's iterations is not true of the loop that retries its copy.
void demote_to_retry_loop(loop *original, loop *copy) {
  copy->simduid = std::exchange(original->simduid, NULL_TREE);
  original->safelen = 0;
  original->force_vectorize = false;
  original->unroll = 1;
  original->any_estimate = false;
}

class copier {
public:
  copier(const plan &design, location_t where)
      : m_plan(design), m_region(*design.paths), m_where(where) {}

  void run(history &done) {
    duplicate();
    record(done);
    adjust_branches();
    std::vector<std::pair<edge, basic_block>> reminder_places;
    for (const prologue &reminder : m_plan.reminders)
      reminder_places.emplace_back(
          split_after(m_blocks[reminder.block], m_statements[reminder.after]),
          split_after(reminder.block, reminder.after)->dest);
    emitter before_loop = write_guard();
    for (size_t i = 0; i < m_plan.reminders.size(); i++)
      write_reminder(i, reminder_places[i].first, reminder_places[i].second, before_loop);
    for (const saved_load &saved : m_plan.saved)
      leave_out(saved);
    loops_state_set(LOOPS_NEED_FIXUP);
  }

private:
  bool goes_round(const loop *candidate) const {
    if (!m_region.contains(candidate->header))
      return false;
    const std::vector<edge> ins = m_region.edges_into(candidate->header);
    return std::any_of(ins.begin(), ins.end(), [&](edge in) { return m_region.is_back_edge(in); });
  }

  // The loop that the copies of ORIGINAL's blocks go to.
  loop *loop_for_copy(loop *original) {
    if (loop *known = get_loop_copy(original))
      return known;
    loop *target = original;
    if (m_region.cycle() && original != m_region.cycle())
      target = loop_for_copy(loop_outer(original));
    if (goes_round(original))
      return duplicate_loop(original, target);
    set_loop_copy(original, target);
    return target;
  }

  void duplicate_blocks() {
    initialize_original_copy_tables();
    copy_bb_data cliques;
    basic_block previous = EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb;
    for (basic_block block : m_region.blocks()) {
      loop *home = loop_for_copy(block->loop_father);
      m_blocks[block] = previous = duplicate_block(block, nullptr, previous, &cliques);
      if (block == block->loop_father->header && goes_round(block->loop_father))
        home->header = previous;
      const std::vector<gimple *> originals = statements_without_labels(block);
      const std::vector<gimple *> copies = statements(previous);
      for (size_t i = 0; i < originals.size(); i++)
        m_statements[originals[i]] = copies[i];
    }
    free_original_copy_tables();
  }

  void duplicate() {
    free_dominance_info(CDI_DOMINATORS);
    duplicate_blocks();
    for (basic_block block : m_region.blocks())
      for (edge out : successors(block))
        m_edges[out] = find_edge(m_blocks[block], out->dest);
    for (basic_block block : m_region.blocks())
      for (edge out : successors(block)) {
        for (gphi_iterator at = gsi_start_phis(out->dest); !gsi_end_p(at); gsi_next(&at))
          add_phi_arg(at.phi(), PHI_ARG_DEF_FROM_EDGE(at.phi(), out), m_edges[out],
                      gimple_phi_arg_location_from_edge(at.phi(), out));
        if (m_region.contains(out))
          flush_pending_stmts(redirect_edge_and_branch(m_edges[out], m_blocks[out->dest]));
      }
    if (loop *original = m_region.cycle())
      demote_to_retry_loop(original, m_blocks[m_region.entry()]->loop_father);
  }

  void record(history &done) {
    for (basic_block block : m_region.blocks()) {
      for (gimple *stmt : statements_without_labels(block)) {
        done.superseded.insert(stmt);
        done.copied.insert(m_statements[stmt]);
        // The original draws whatever warnings the code deserves.
        suppress_warning(m_statements[stmt]);
      }
      if (m_region.cycle() && block != m_region.entry())
        block->count = block->count.apply_scale(1, original_share_divisor);
    }
  }

  void adjust_branches() {
    for (edge taken : m_plan.certain) {
      gcond *test = ending_condition(m_edges[taken]->src);
      if (taken->flags & EDGE_TRUE_VALUE)
        gimple_cond_make_true(test);
      else
        gimple_cond_make_false(test);
      update_stmt(test);
    }
    const auto rare = profile_probability::very_unlikely();
    for (edge exit : m_plan.rare_exits)
      for (edge out : successors(m_edges[exit]->src))
        out->probability = out == m_edges[exit] ? rare : rare.invert();
  }

  // The entry of the original keeps its PHIs, and then runs the guard and enters the copy.
  emitter write_guard() {
    basic_block entry = m_region.entry();
    basic_block copy = m_blocks[entry];
    if (const loop *original = m_region.cycle()) {
      entry->count = profile_count::zero();
      for (edge in : predecessors(entry))
        if (!flow_bb_inside_loop_p(original, in->src))
          entry->count += in->count();
    }
    edge into_copy = split_block_after_labels(entry);
    basic_block fallback = into_copy->dest;
    into_copy = redirect_edge_and_branch(into_copy, copy);
    for (gphi_iterator from = gsi_start_phis(entry), to = gsi_start_phis(copy); !gsi_end_p(from);
         gsi_next(&from), gsi_next(&to))
      add_phi_arg(to.phi(), gimple_phi_result(from.phi()), into_copy, UNKNOWN_LOCATION);

    value_homes carried_by;
    for (const carried_load &carried : m_plan.values->carried_loads())
      carried_by[carried.load] = carried.phi;
    prologue_writer writer(emitter::on_edge(into_copy, m_where), fallback, *m_plan.values,
                           carried_by);
    writer.write(m_plan.guard);
    m_guarded = writer.homes();

    into_copy = single_succ_edge(writer.code().block());
    for (gphi *phi : phis(copy))
      for (const carried_load &carried : m_plan.values->carried_loads())
        if (PHI_ARG_DEF_FROM_EDGE(phi, into_copy) == carried.phi)
          SET_PHI_ARG_DEF(phi, into_copy->dest_idx, m_guarded[carried.load]);
    return writer.code();
  }

  static tree cleared_variable(tree type, const char *name, emitter &before_loop) {
    tree variable = create_tmp_reg(type, name);
    before_loop.assign(variable, build_zero_cst(type));
    return variable;
  }

  // Emits "if (!checked) { steps; checked = true; }" on PLACE.
  void write_reminder(size_t index, edge place, basic_block fallback, emitter &before_loop) {
    const prologue &reminder = m_plan.reminders[index];
    value_homes known = m_guarded;
    tree checked = NULL_TREE;
    for (size_t i = 0; i < index; i++) {
      const prologue &earlier = m_plan.reminders[i];
      if (earlier.steps == reminder.steps)
        checked = m_flags[i];
      if (m_region.dominates(earlier.block, reminder.block))
        for (const step &each : earlier.steps)
          if (!each.test)
            known[each.value] = m_remembered[each.value];
    }
    if (!checked)
      checked = cleared_variable(boolean_type_node, "checked", before_loop);
    m_flags.push_back(checked);

    emitter code = emitter::on_edge(place, m_where);
    prologue_writer writer(code.branch(code.load(checked), odds::likely).other, fallback,
                           *m_plan.values, known);
    writer.write(reminder);
    for (const step &each : reminder.steps)
      if (!each.test)
        remember(each.value, writer, before_loop);
    writer.code().assign(checked, boolean_true_node);
  }

  void remember(value_id id, prologue_writer &writer, emitter &before_loop) {
    tree loaded = writer.homes().at(id);
    tree &home = m_remembered[id];
    if (!home)
      home = CONSTANT_CLASS_P(loaded) ? loaded
                                      : cleared_variable(TREE_TYPE(loaded), "kept", before_loop);
    if (VAR_P(home))
      writer.code().assign(home, loaded);
  }

  void leave_out(const saved_load &saved) {
    const value_id id = *m_plan.values->loaded_by(saved.load);
    tree source = saved.from == saved_load::source::twin
                      ? gimple_get_lhs(m_plan.values->earlier_twin(saved.load))
                  : saved.from == saved_load::source::guard ? m_guarded.at(id)
                                                            : m_remembered.at(id);
    if (options().verify)
      add_probe(m_statements[saved.load], source);
    replace_load(m_statements[saved.load], source);
  }

  const plan &m_plan;
  const region &m_region;
  location_t m_where;
  // From the original to the copy.
  std::unordered_map<basic_block, basic_block> m_blocks;
  std::unordered_map<edge, edge> m_edges;
  std::unordered_map<gimple *, gimple *> m_statements;
  value_homes m_guarded;
  value_homes m_remembered;
  std::vector<tree> m_flags;
};

} // namespace

void make_fast_copy(const plan &design, location_t where, history &done) {
  copier(design, where).run(done);
}

} // namespace rcopt::cow
