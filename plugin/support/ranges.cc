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

std::vector<tree> operands(gimple *stmt) {
  std::vector<tree> names;
  ssa_op_iter iterator;
  tree name;
  FOR_EACH_SSA_TREE_OPERAND(name, stmt, iterator, SSA_OP_USE) {
    names.push_back(name);
  }
  return names;
}

std::set<int> blocks_where_live(tree name) {
  std::vector<basic_block> pending;
  use_operand_p use;
  imm_use_iterator position;
  FOR_EACH_IMM_USE_FAST(use, position, name) {
    if (auto *phi = dyn_cast<gphi *>(USE_STMT(use)))
      pending.push_back(gimple_phi_arg_edge(phi, PHI_ARG_INDEX_FROM_USE(use))->src);
    else if (!is_gimple_debug(USE_STMT(use)))
      pending.push_back(gimple_bb(USE_STMT(use)));
  }
  const gimple *definition = SSA_NAME_DEF_STMT(name);
  std::set<int> live;
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    const bool defines = block == gimple_bb(definition);
    if ((defines && !is_a<const gphi *>(definition)) || !live.insert(block->index).second ||
        defines)
      continue;
    for (edge path : predecessors(block))
      pending.push_back(path->src);
  }
  return live;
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
