// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/ranges.h"

namespace rcopt {
namespace {

std::vector<edge> edges_of(vec<edge, va_gc> *list) {
  return {begin(list), end(list)};
}

void append_statements(basic_block block, std::vector<gimple *> &list) {
  for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
    list.push_back(gsi_stmt(at));
}

} // namespace

std::vector<basic_block> blocks(function *fn) {
  std::vector<basic_block> list;
  basic_block block;
  FOR_EACH_BB_FN(block, fn) {
    list.push_back(block);
  }
  return list;
}

std::vector<basic_block> reverse_postorder(function *fn) {
  std::vector<int> indices(n_basic_blocks_for_fn(fn));
  indices.resize(pre_and_rev_post_order_compute_fn(fn, nullptr, indices.data(), false));
  std::vector<basic_block> list;
  list.reserve(indices.size());
  for (const int index : indices)
    list.push_back(BASIC_BLOCK_FOR_FN(fn, index));
  return list;
}

std::vector<edge> successors(basic_block block) {
  return edges_of(block->succs);
}

std::vector<edge> predecessors(basic_block block) {
  return edges_of(block->preds);
}

std::vector<gimple *> statements(basic_block block) {
  std::vector<gimple *> list;
  append_statements(block, list);
  return list;
}

std::vector<gimple *> statements(function *fn) {
  std::vector<gimple *> list;
  for (basic_block block : blocks(fn))
    append_statements(block, list);
  return list;
}

std::vector<gcall *> calls(function *fn) {
  std::vector<gcall *> list;
  for (gimple *stmt : statements(fn))
    if (auto *call = dyn_cast<gcall *>(stmt))
      list.push_back(call);
  return list;
}

std::vector<gphi *> phis(basic_block block) {
  std::vector<gphi *> list;
  for (auto at = gsi_start_nonvirtual_phis(block); !gsi_end_p(at); gsi_next_nonvirtual_phi(&at))
    list.push_back(at.phi());
  return list;
}

std::vector<gimple *> users(tree name) {
  std::vector<gimple *> list;
  std::unordered_set<gimple *> seen;
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST(use, iterator, name) {
    if (!is_gimple_debug(USE_STMT(use)) && seen.insert(USE_STMT(use)).second)
      list.push_back(USE_STMT(use));
  }
  return list;
}

gimple *last_statement(basic_block block) {
  return gsi_stmt(gsi_last_nondebug_bb(block));
}

gcond *ending_condition(basic_block block) {
  return safe_dyn_cast<gcond *>(last_statement(block));
}

gimple *find_after(gimple *start, const std::function<bool(gimple *)> &wanted,
                   const std::function<bool(gimple *)> &stop) {
  std::unordered_set<basic_block> seen;
  std::deque<std::pair<basic_block, gimple *>> pending = {{gimple_bb(start), start}};
  for (; !pending.empty(); pending.pop_front()) {
    const auto [block, after] = pending.front();
    const std::vector<gimple *> body = statements(block);
    auto at = after ? std::find(body.begin(), body.end(), after) + 1 : body.begin();
    bool stopped = false;
    for (; at != body.end() && !stopped; ++at) {
      if (wanted(*at))
        return *at;
      stopped = stop(*at);
    }
    for (edge out : successors(block))
      if ((!stopped || (at == body.end() && (out->flags & EDGE_EH))) &&
          seen.insert(out->dest).second)
        pending.emplace_back(out->dest, nullptr);
  }
  return nullptr;
}

} // namespace rcopt
