// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/fast-path.h"

#include "support/emit.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// The most statements that are copied in one function.
constexpr size_t max_copied_statements = 300;

using block_set = std::set<int>;

// Copying a loop's header or latch would change the loop. A landing pad and a dispatch to handlers
// each have one set of labels.
bool may_copy(basic_block block) {
  const class loop *around = block->loop_father;
  const gimple *last = last_statement(block);
  if (last && gimple_code(last) == GIMPLE_EH_DISPATCH)
    return false;
  return loop_outer(around) && block != around->header && !find_edge(block, around->header) &&
         !bb_has_eh_pred(block) && can_duplicate_block_p(block);
}

// The edges on which PHI, a number of pending retains, is zero.
void add_slow_edges(gphi *phi, std::vector<edge> &slow) {
  for (edge path : predecessors(gimple_bb(phi)))
    if (integer_zerop(PHI_ARG_DEF_FROM_EDGE(phi, path)) &&
        std::find(slow.begin(), slow.end(), path) == slow.end())
      slow.push_back(path);
}

// The blocks of LIVE that the SLOW edges lead to, unless they are too large.
std::vector<basic_block> region_after(const std::vector<edge> &slow, block_set live) {
  std::vector<basic_block> region;
  const auto enter = [&](edge path) {
    if (live.erase(path->dest->index) && may_copy(path->dest))
      region.push_back(path->dest);
  };
  std::for_each(slow.begin(), slow.end(), enter);
  size_t size = 0;
  for (size_t i = 0; i < region.size(); i++) {
    size += statements(region[i]).size();
    for (edge path : successors(region[i]))
      enter(path);
  }
  return size <= max_copied_statements ? region : std::vector<basic_block>();
}

} // namespace

void separate_fast_paths(const std::unordered_set<tree> &variables) {
  block_set live;
  std::vector<edge> slow;
  for (basic_block block : blocks(cfun))
    for (gphi *phi : phis(block))
      if (variables.count(SSA_NAME_VAR(gimple_phi_result(phi))) && may_copy(block)) {
        live.merge(blocks_where_live(gimple_phi_result(phi)));
        add_slow_edges(phi, slow);
      }
  std::vector<basic_block> region = region_after(slow, live);
  if (region.empty())
    return;
  std::vector<basic_block> copies(region.size());
  free_dominance_info(CDI_DOMINATORS);
  initialize_original_copy_tables();
  copy_bbs(region.data(), region.size(), copies.data(), nullptr, 0, nullptr, nullptr,
           EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb, false);
  add_phi_args_after_copy(copies.data(), copies.size(), nullptr);
  for (edge path : slow)
    flush_pending_stmts(redirect_edge_and_branch(path, get_bb_copy(path->dest)));
  free_original_copy_tables();
  loops_state_set(LOOPS_NEED_FIXUP);
  cleanup_tree_cfg(TODO_update_ssa);
  finish_edits();
}

} // namespace rcopt
