// SPDX-License-Identifier: GPL-3.0-or-later
// Remembers facts about functions that may depend on themselves through recursion.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// While a fact is being computed, whoever asks for it gets the best answer that may yet hold. If
// that proves too good, everything computed since is dropped and the fact is computed again. Fact
// needs `best()`, `worst()` and `==`.
template <class Key, class Fact> class fixpoint_cache {
public:
  Fact get(const Key &key, const std::function<Fact()> &compute) {
    if (const auto known = m_entries.find(key); known != m_entries.end()) {
      known->second.was_read = true;
      return known->second.fact;
    }
    if (m_depth == max_depth)
      return Fact::worst();
    m_depth++;
    const Fact fact = iterate(key, compute);
    m_entries[key] = {fact, false};
    m_provisional.push_back(key);
    if (--m_depth == 0) {
      m_provisional.clear();
      m_retries = 0;
    }
    return fact;
  }

  void forget(const Key &key) { m_entries.erase(key); }

private:
  // The longest chain of calls that one question follows, and how often it may start again.
  static constexpr unsigned max_depth = 2000;
  static constexpr unsigned max_retries = 200;

  struct entry {
    Fact fact;
    bool was_read;
  };

  Fact iterate(const Key &key, const std::function<Fact()> &compute) {
    const size_t first_dependent = m_provisional.size();
    for (Fact assumed = Fact::best();;) {
      m_entries[key] = {assumed, false};
      const Fact found = compute();
      if (found == assumed || !m_entries[key].was_read)
        return found;
      for (; m_provisional.size() > first_dependent; m_provisional.pop_back())
        if (!(m_entries[m_provisional.back()].fact == Fact::worst()))
          m_entries.erase(m_provisional.back());
      if (found == Fact::worst() || ++m_retries > max_retries)
        return Fact::worst();
      assumed = found;
    }
  }

  std::map<Key, entry> m_entries;
  std::vector<Key> m_provisional;
  unsigned m_depth = 0;
  unsigned m_retries = 0;
};

} // namespace rcopt
