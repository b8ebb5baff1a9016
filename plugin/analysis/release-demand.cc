// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/release-demand.h"

#include "analysis/identity.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// The most names, and the most releases of one name, that are tracked at one point.
constexpr size_t max_names = 32;
constexpr int max_releases = 4;

void add(demand_map &map, const reference &target, const demand &more) {
  if (map.size() >= max_names && !map.count(target))
    return;
  demand &wanted = map[target];
  wanted = {std::min(wanted.releases + more.releases, max_releases), wanted.hot || more.hot};
}

// Raises MAP to cover OTHER, and returns whether that changed it.
bool widen(demand_map &map, const demand_map &other) {
  bool changed = false;
  for (const auto &[target, more] : other) {
    if (map.size() >= max_names && !map.count(target))
      continue;
    demand &wanted = map[target];
    const demand wider = {std::max(wanted.releases, more.releases), wanted.hot || more.hot};
    changed |= !(std::exchange(wanted, wider) == wider);
  }
  return changed;
}

class solver {
public:
  solver(const count_events &events, const demand_rules &rules) : m_events(events), m_rules(rules) {
    m_result.at_start.resize(events.block_slots());
  }

  release_demand run() {
    for (bool changed = true; changed;) {
      changed = false;
      m_result.wanted_retains.clear();
      for (auto block = m_events.order().rbegin(); block != m_events.order().rend(); ++block)
        changed |= widen(m_result.at_start[(*block)->index], at_start(*block));
    }
    return std::move(m_result);
  }

private:
  demand_map at_end(basic_block block) const {
    demand_map merged;
    for (edge path : successors(block)) {
      if (m_result.at_start[path->dest->index].empty() || m_events.release_that_ends_on(path))
        continue;
      for (const source_kind kind : {source_kind::same, source_kind::equal}) {
        demand_map on_path;
        for (const auto &[target, wanted] : m_result.at_start[path->dest->index])
          if (tree source = source_of(target.name, path, kind))
            add(on_path, {source, target.counter}, wanted);
        widen(merged, on_path);
      }
    }
    return merged;
  }

  demand_map at_start(basic_block block) {
    demand_map map = at_end(block);
    for (auto event = m_events.in(block).rbegin(); event != m_events.in(block).rend(); ++event) {
      if (m_rules.blocks(*event))
        map.clear();
      else if (event->what == count_event::kind::release)
        add(map, event->target, {1, m_events.is_hot(block)});
      else if (event->what == count_event::kind::retain)
        satisfy(*event, map);
    }
    for (auto entry = map.begin(); entry != map.end();) {
      entry->second.releases = std::min(entry->second.releases, limit_at(block, entry->first));
      entry = entry->second.releases > 0 ? std::next(entry) : map.erase(entry);
    }
    return map;
  }

  void satisfy(const count_event &retain, demand_map &map) {
    const auto wanted = map.find(retain.target);
    if (wanted == map.end() || !m_rules.can_skip(retain, wanted->second))
      return;
    m_result.wanted_retains.insert(retain.stmt);
    if (--wanted->second.releases == 0)
      map.erase(wanted);
  }

  int limit_at(basic_block block, const reference &target) const {
    const gimple *definition = SSA_NAME_DEF_STMT(target.name);
    if (gimple_bb(definition) == block && !is_a<const gphi *>(definition))
      return 0;
    const auto limits = m_rules.limits.find(block->index);
    if (limits == m_rules.limits.end() || !limits->second.count(target))
      return max_releases;
    return limits->second.at(target);
  }

  const count_events &m_events;
  const demand_rules &m_rules;
  release_demand m_result;
};

} // namespace

tree source_of(tree name, edge path, source_kind kind) {
  tree source = value_before(name, path);
  if (kind == source_kind::equal)
    source = value_equal_on(source, path);
  return source && TREE_CODE(source) == SSA_NAME ? source : NULL_TREE;
}

release_demand compute_release_demand(const count_events &events, const demand_rules &rules) {
  return solver(events, rules).run();
}

} // namespace rcopt
