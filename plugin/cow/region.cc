// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/region.h"

#include "support/ranges.h"

namespace rcopt::cow {
namespace {

std::vector<basic_block> postorder_from(basic_block entry, const edge_filter &usable) {
  std::vector<basic_block> order;
  std::unordered_set<basic_block> seen = {entry};
  std::vector<std::pair<basic_block, unsigned>> stack = {{entry, 0}};
  while (!stack.empty()) {
    auto &[block, next] = stack.back();
    if (next == EDGE_COUNT(block->succs)) {
      order.push_back(block);
      stack.pop_back();
    } else if (edge out = EDGE_SUCC(block, next++); usable(out) && seen.insert(out->dest).second)
      stack.emplace_back(out->dest, 0);
  }
  return order;
}

// The blocks among CANDIDATES, the last of which is the entry, that lead to a goal.
std::unordered_set<basic_block> leading_to(const block_filter &goal,
                                           const std::vector<basic_block> &candidates,
                                           const edge_filter &usable) {
  const std::unordered_set<basic_block> reachable(candidates.begin(), candidates.end());
  std::unordered_set<basic_block> found;
  std::vector<basic_block> pending;
  std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(pending), goal);
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    if (found.insert(block).second && block != candidates.back())
      for (edge in : predecessors(block))
        if (reachable.count(in->src) && usable(in))
          pending.push_back(in->src);
  }
  return found;
}

} // namespace

std::optional<region> region::round(loop *cycle, const edge_filter &usable) {
  const auto inside = [&](edge path) {
    return flow_bb_inside_loop_p(cycle, path->dest) && usable(path);
  };
  return connect(cycle->header, cycle, inside, [&](basic_block block) {
    edge back = find_edge(block, cycle->header);
    return back && usable(back);
  });
}

std::optional<region> region::between(basic_block entry, const edge_filter &usable,
                                      const block_filter &goal) {
  return connect(
      entry, nullptr, [&](edge path) { return path->dest != entry && usable(path); }, goal);
}

std::optional<region> region::connect(basic_block entry, loop *cycle, const edge_filter &usable,
                                      const block_filter &goal) {
  const auto ordinary = [&](edge path) {
    return !(path->flags & EDGE_COMPLEX) && path->dest->index != EXIT_BLOCK && usable(path);
  };
  const std::vector<basic_block> reachable = postorder_from(entry, ordinary);
  const std::unordered_set<basic_block> useful = leading_to(goal, reachable, ordinary);
  if (useful.empty())
    return std::nullopt;
  region result;
  result.m_cycle = cycle;
  for (auto block = reachable.rbegin(); block != reachable.rend(); ++block) {
    if (!useful.count(*block))
      continue;
    result.m_position[*block] = result.m_blocks.size();
    result.m_blocks.push_back(*block);
    for (edge out : successors(*block))
      if (useful.count(out->dest) && ordinary(out))
        result.m_edges.insert(out);
  }
  result.find_dominators();
  return result.is_reducible() ? std::optional(std::move(result)) : std::nullopt;
}

std::vector<edge> region::edges_into(basic_block block) const {
  std::vector<edge> found;
  for (edge in : predecessors(block))
    if (contains(in))
      found.push_back(in);
  return found;
}

// GCC's dominator tree would not do: it takes the paths through the slow blocks into account.
void region::find_dominators() {
  m_dominator.assign(m_blocks.size(), 0);
  for (unsigned position = 1; position < m_blocks.size(); position++) {
    std::optional<unsigned> common;
    for (edge in : edges_into(m_blocks[position])) {
      if (is_back_edge(in))
        continue;
      unsigned other = m_position.at(in->src);
      while (common && *common != other) {
        unsigned &later = *common > other ? *common : other;
        later = m_dominator[later];
      }
      common = other;
    }
    m_dominator[position] = common.value_or(0);
  }
}

bool region::dominates(basic_block ancestor, basic_block block) const {
  const unsigned wanted = m_position.at(ancestor);
  unsigned position = m_position.at(block);
  while (position > wanted)
    position = m_dominator[position];
  return position == wanted;
}

bool region::is_reducible() const {
  return std::all_of(m_edges.begin(), m_edges.end(), [&](edge path) {
    return !is_back_edge(path) || dominates(path->dest, path->src);
  });
}

} // namespace rcopt::cow
