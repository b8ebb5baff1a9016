// SPDX-License-Identifier: GPL-3.0-or-later
// A function with markers, reduced to the statements that matter to its reference counts.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// One count of the object that an SSA name points to.
struct reference {
  tree name;
  // Equal for the operations that can cancel each other.
  unsigned counter;

  bool operator<(const reference &other) const {
    return std::pair(SSA_NAME_VERSION(name), counter) <
           std::pair(SSA_NAME_VERSION(other.name), other.counter);
  }
  bool operator==(const reference &other) const {
    return name == other.name && counter == other.counter;
  }
};

struct count_event {
  enum class kind {
    retain,
    release,
    barrier,
    // The function may end here, by a return or by an exception that has no edge.
    exit,
  };

  kind what;
  gimple *stmt;
  // The rest is for retains and releases.
  reference target = {};
  const primitive *operation = nullptr;
  // This retain may meet one of its family's special cases, which only a run-time test can tell.
  bool guarded = false;

  bool may_notify() const { return guarded && operation->family->notifies_if; }
};

class count_events {
public:
  explicit count_events(function *fn);

  // The reachable blocks in reverse postorder.
  const std::vector<basic_block> &order() const { return m_order; }
  const std::vector<count_event> &in(basic_block block) const { return m_events[block->index]; }
  size_t block_slots() const { return m_events.size(); }

  bool is_hot(basic_block block) const { return m_hot[block->index]; }

  // The release that must have dropped the last reference, or thrown, for PATH to be taken.
  const count_event *release_that_ends_on(edge path) const;

  // A marker that retains TARGET. Some retain of the function must have the same counter.
  marker retain_of(const reference &target) const;

private:
  void add_statement(gimple *stmt, std::vector<count_event> &events);
  unsigned counter_of(const marker &operation);

  std::vector<basic_block> m_order;
  std::vector<std::vector<count_event>> m_events;
  std::vector<bool> m_hot;
  // For each counter one of its operations, a retain if there is any.
  std::vector<marker> m_counters;
  function *m_function;
};

} // namespace rcopt
