// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/lifting.h"

#include "analysis/heat.h"
#include "analysis/identity.h"
#include "pairs/guards.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"
#include "pairs/profit.h"

namespace rcopt {
namespace {

using event_kind = count_event::kind;

// The most releases that wait together, blocks that they wait in, and places that end the wait.
constexpr size_t max_releases = 3;
constexpr size_t max_blocks = 50;
constexpr size_t max_ends = 6;

bool can_wait(const count_event &event) {
  return event.what == event_kind::release &&
         event.operation->operation == model::count_operation::release &&
         event.operation->family->can_postpone() && !event.operation->takes_struct() &&
         !stmt_could_throw_p(cfun, event.stmt);
}

// Whether VALUE is likely to be the same in each iteration: it is, or the place it is read from is.
bool looks_invariant(tree value, const class loop *around) {
  const auto is_outside = [&](tree name) {
    const_basic_block block = gimple_bb(SSA_NAME_DEF_STMT(name));
    return !block || !flow_bb_inside_loop_p(around, block);
  };
  gassign *load = defining_assignment(value);
  if (is_outside(value) || !load || !gimple_assign_load_p(load))
    return is_outside(value);
  const std::vector<tree> names = operands(load);
  return std::all_of(names.begin(), names.end(), is_outside);
}

// Whether RELEASED is RETAINED, or is read back from a place where that is stored.
bool comes_from(tree released, tree retained) {
  const gassign *load = defining_assignment(released);
  const auto fills = [&](gimple *store) {
    poly_int64 read, written;
    return gimple_store_p(store) && gimple_assign_single_p(store) &&
           get_addr_base_and_unit_offset(gimple_assign_lhs(store), &written) ==
               get_addr_base_and_unit_offset(gimple_assign_rhs1(load), &read) &&
           known_eq(read, written);
  };
  const std::vector<gimple *> stores = users(retained);
  return released == retained ||
         (load && gimple_assign_load_p(load) && std::any_of(stores.begin(), stores.end(), fills));
}

// Follows the paths on which the releases of a lift wait.
class wait_finder {
public:
  wait_finder(const count_events &events, const count_event *first, size_t count)
      : m_events(events), m_first(first), m_loop(gimple_bb(first->stmt)->loop_father) {
    for (size_t i = 0; i < count; i++)
      m_lift.releases.push_back({as_a<gcall *>(first[i].stmt), nullptr});
  }

  std::optional<lift> run() {
    basic_block start = gimple_bb(m_first->stmt);
    scan(start, m_first - m_events.in(start).data() + m_lift.releases.size());
    for (size_t i = 0; i < m_queue.size() && i < max_blocks; i++)
      scan(m_queue[i], 0);
    const bool is_small =
        m_queue.size() <= max_blocks && m_lift.barriers.size() + m_lift.exits.size() <= max_ends;
    return is_small && m_lift.gain() > 0 ? std::optional(m_lift) : std::nullopt;
  }

private:
  void scan(basic_block block, size_t from) {
    const std::vector<count_event> &events = m_events.in(block);
    for (size_t i = from; i < events.size(); i++) {
      if (events[i].what != event_kind::retain || events[i].may_notify())
        return m_lift.barriers.push_back(events[i].stmt);
      match(events[i]);
    }
    for (edge path : successors(block))
      if (!flow_bb_inside_loop_p(m_loop, path->dest))
        m_lift.exits.push_back(path);
      else if (std::find(m_queue.begin(), m_queue.end(), path->dest) == m_queue.end())
        m_queue.push_back(path->dest);
  }

  void match(const count_event &retain) {
    for (size_t i = 0; i < m_lift.releases.size(); i++)
      if (!m_lift.releases[i].retain && retain.target.counter == m_first[i].target.counter &&
          !gimple_call_lhs(retain.stmt) && looks_invariant(retain.target.name, m_loop) &&
          comes_from(m_first[i].target.name, retain.target.name))
        return void(m_lift.releases[i].retain = as_a<gcall *>(retain.stmt));
  }

  const count_events &m_events;
  const count_event *m_first;
  const class loop *m_loop;
  std::vector<basic_block> m_queue;
  lift m_lift;
};

// Each waiting release has a variable, which is null whenever it does not wait.
class lifter {
public:
  explicit lifter(const lift &change) : m_lift(change) {
    emitter entry = emitter::at_entry();
    for (const lift::waiting_release &waiting : change.releases) {
      m_held.push_back(*as_marker(waiting.release));
      m_held.back().value = create_tmp_reg(ptr_type_node, "held");
      m_held.back().nullable = true;
      entry.assign(m_held.back().value, null_pointer_node);
    }
  }

  void end_waits_on_edges() const {
    for (edge path : m_lift.exits)
      release_held(emitter::on_edge(path, gimple_location(m_lift.releases[0].release)),
                   m_held.size());
  }

  void end_waits_at_barriers() const {
    for (gimple *barrier : m_lift.barriers)
      release_held(emitter::before(barrier), m_held.size());
  }

  void rewrite_operations() const {
    for (size_t i = 0; i < m_held.size(); i++) {
      let_wait(i);
      if (m_lift.releases[i].retain)
        undo_by_retain(i);
    }
  }

private:
  void release_held(emitter code, size_t count) const {
    for (size_t i = 0; i < count; i++) {
      marker release = m_held[i];
      release.value = code.load(m_held[i].value);
      code.add(build_marker(release));
      code.assign(m_held[i].value, null_pointer_node);
    }
  }

  // The releases before this one may be waiting on the same object, perhaps through another base
  // class.
  void let_wait(size_t position) const {
    gcall *stmt = m_lift.releases[position].release;
    const marker release = *as_marker(stmt);
    detour around(stmt);
    emitter &code = around.head();
    tree others = integer_zero_node;
    for (size_t i = 0; i < position; i++) {
      marker earlier = m_held[i];
      earlier.value = code.load(m_held[i].value);
      tree same = code.compare(EQ_EXPR, emit_operand(code, earlier), emit_operand(code, release));
      others =
          code.compute(PLUS_EXPR, integer_type_node, code.convert(integer_type_node, same), others);
    }
    emitter waits = if_not_last(code, release, others);
    waits.assign(m_held[position].value, release.value);
    around.skip_from(waits, boolean_true_node);
    release_held(code, position);
  }

  void undo_by_retain(size_t position) const {
    gcall *stmt = m_lift.releases[position].retain;
    detour around(stmt);
    emitter &code = around.head();
    tree same = code.compare(EQ_EXPR, code.load(m_held[position].value), as_marker(stmt)->value);
    emitter undone = code.branch(same).taken;
    undone.assign(m_held[position].value, null_pointer_node);
    around.skip_from(undone, boolean_true_node);
  }

  const lift &m_lift;
  std::vector<marker> m_held;
};

} // namespace

int lift::gain() const {
  int total = 0;
  for (const waiting_release &waiting : releases)
    total += waiting.retain ? gain_of_removing(waiting.retain) : 0;
  return total;
}

std::vector<lift> find_lifts(const count_events &events) {
  std::vector<lift> lifts;
  for (basic_block block : events.order()) {
    const std::vector<count_event> &list = events.in(block);
    for (size_t end = list.size(); end > 0 && events.is_hot(block) && bb_loop_depth(block) > 0;) {
      size_t start = end;
      while (start > 0 && end - start < max_releases && can_wait(list[start - 1]))
        start--;
      if (const std::optional<lift> found =
              start < end ? wait_finder(events, &list[start], end - start).run() : std::nullopt)
        lifts.push_back(*found);
      end = start < end ? start : end - 1;
    }
  }
  return lifts;
}

void apply_lifts(const std::vector<lift> &lifts) {
  std::vector<lifter> lifters;
  for (const lift &change : lifts)
    if (may_transform(change.releases[0].release, "lift a retain/release pair out of its loop")) {
      remark_optimized(change.releases[0].release, "lifted a retain/release pair out of its loop");
      lifters.emplace_back(change);
    }
  // A release of one lift may be a barrier to another, so it gets its detour last.
  for (const auto step :
       {&lifter::end_waits_on_edges, &lifter::end_waits_at_barriers, &lifter::rewrite_operations})
    for (const lifter &one : lifters)
      (one.*step)();
  if (!lifters.empty())
    finish_edits();
}

} // namespace rcopt
