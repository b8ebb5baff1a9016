// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/count-events.h"

#include "analysis/heat.h"
#include "analysis/identity.h"
#include "analysis/summaries.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using event_kind = count_event::kind;

// One retain performs all the pending retains of its counter, so it must order memory as they do.
HOST_WIDE_INT strength_of(const primitive &what) {
  if (!what.is_retain())
    return -1;
  return what.memory_order ? int_cst_value(what.memory_order) : 0;
}

bool ends_function(basic_block block) {
  return EDGE_COUNT(block->succs) == 0 ||
         (single_succ_p(block) && single_succ(block)->index == EXIT_BLOCK);
}

} // namespace

count_events::count_events(function *fn)
    : m_order(reverse_postorder(fn)), m_events(last_basic_block_for_fn(fn)), m_hot(hot_blocks(fn)),
      m_function(fn) {
  for (basic_block block : m_order) {
    std::vector<count_event> &events = m_events[block->index];
    for (gimple *stmt : statements(block))
      add_statement(stmt, events);
    if (gimple *last = last_statement(block); last && ends_function(block))
      events.push_back({event_kind::exit, last});
  }
}

void count_events::add_statement(gimple *stmt, std::vector<count_event> &events) {
  const std::optional<marker> operation = as_marker(stmt);
  if (operation && TREE_CODE(operation->value) == SSA_NAME) {
    const bool retains = operation->what->is_retain();
    events.push_back({retains ? event_kind::retain : event_kind::release,
                      stmt,
                      {operation->value, counter_of(*operation)},
                      operation->what,
                      retains && needs_guard(stmt)});
  } else if (is_barrier(stmt))
    events.push_back({event_kind::barrier, stmt});
  else if (stmt_can_throw_external(m_function, stmt))
    events.push_back({event_kind::exit, stmt});
}

unsigned count_events::counter_of(const marker &operation) {
  const auto same_count = [&](const marker &known) {
    return known.what->counts_like(*operation.what) && known.offset == operation.offset;
  };
  auto known = std::find_if(m_counters.begin(), m_counters.end(), same_count);
  if (known == m_counters.end())
    known = m_counters.insert(known, operation);
  else if (strength_of(*operation.what) > strength_of(*known->what))
    *known = operation;
  return known - m_counters.begin();
}

const count_event *count_events::release_that_ends_on(edge path) const {
  const std::vector<count_event> &events = in(path->src);
  if (events.empty() || events.back().what != event_kind::release)
    return nullptr;
  const gimple *release = events.back().stmt;
  tree alive = gimple_call_lhs(release);
  const bool ends = path->flags & EDGE_EH ? release == last_statement(path->src)
                                          : alive && is_null_on(alive, path);
  return ends ? &events.back() : nullptr;
}

marker count_events::retain_of(const reference &target) const {
  const marker &sample = m_counters[target.counter];
  gcc_assert(sample.what->is_retain());
  return {sample.what, target.name, sample.offset, true, true};
}

} // namespace rcopt
