// SPDX-License-Identifier: GPL-3.0-or-later
// The part of a function that gets a fast copy: a subgraph of the CFG with one entry.
#pragma once

#include "cow/checks.h"

namespace rcopt::cow {

using edge_filter = std::function<bool(edge)>;
using block_filter = std::function<bool(basic_block)>;

class region {
public:
  // The paths over USABLE edges from the header of CYCLE back to it. Nothing if there is none, or
  // if they form a cycle that has two entries.
  static std::optional<region> round(loop *cycle, const edge_filter &usable);
  // The same for the paths from ENTRY to the blocks that satisfy GOAL.
  static std::optional<region> between(basic_block entry, const edge_filter &usable,
                                       const block_filter &goal);

  // Null for a region that `between` made.
  loop *cycle() const { return m_cycle; }
  basic_block entry() const { return m_blocks.front(); }
  // Each block precedes its successors, except along back edges.
  const std::vector<basic_block> &blocks() const { return m_blocks; }

  bool contains(basic_block block) const { return m_position.count(block); }
  bool contains(edge path) const { return m_edges.count(path); }
  bool is_back_edge(edge path) const {
    return m_position.at(path->dest) <= m_position.at(path->src);
  }
  // The edges of the region that end in BLOCK.
  std::vector<edge> edges_into(basic_block block) const;
  // Whether every path of the region to BLOCK passes ANCESTOR.
  bool dominates(basic_block ancestor, basic_block block) const;

private:
  static std::optional<region> connect(basic_block entry, loop *cycle, const edge_filter &usable,
                                       const block_filter &goal);
  void find_dominators();
  bool is_reducible() const;

  loop *m_cycle = nullptr;
  std::vector<basic_block> m_blocks;
  std::unordered_map<basic_block, unsigned> m_position;
  std::unordered_set<edge> m_edges;
  std::vector<unsigned> m_dominator;
};

} // namespace rcopt::cow
