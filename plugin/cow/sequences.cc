// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/sequences.h"

#include "cow/loops.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// How many blocks after a check are searched for its repeats.
constexpr size_t max_sequence_blocks = 64;
// The instructions that may be copied for each check that is saved.
constexpr int sequence_size_per_saved_check = 16;

using block_set = std::unordered_set<basic_block>;

// The null test of a header pointer comes a block before its count load.
basic_block first_block_of(gimple *check) {
  basic_block block = gimple_bb(check);
  const std::vector<gimple *> owners = owners_of(check);
  return owners.size() == 1 && single_pred_p(block) && single_pred(block) == gimple_bb(owners[0])
             ? single_pred(block)
             : block;
}

// A function without loops may be called from one. A function with loops spends its time in them.
bool may_run_often(basic_block block) {
  if (bb_loop_depth(block) > 0)
    return !is_known_cold(block);
  const cgraph_node *node = cgraph_node::get(cfun->decl);
  return optimize_bb_for_speed_p(block) && node->frequency > NODE_FREQUENCY_EXECUTED_ONCE &&
         !current_loops->tree_root->inner;
}

class sequence_finder {
public:
  explicit sequence_finder(survey &function) : m_function(function) {}

  std::optional<plan> plan_from(gimple *check) {
    basic_block entry = first_block_of(check);
    if (m_taken.count(entry) || m_function.is_slow(entry) || !may_run_often(entry))
      return std::nullopt;
    const block_set reach = blocks_after(entry, check);
    const std::optional<plan> wide = plan_within(entry, reach, [&](basic_block block) {
      return block != gimple_bb(check) && !m_function.checks_in(block).empty();
    });
    if (!wide)
      return std::nullopt;
    std::vector<basic_block> repeats;
    for (const saved_load &saved : wide->saved)
      if (is_count_load(saved.load))
        repeats.push_back(gimple_bb(saved.load));
    // The later a repeat, the more must be copied to reach it.
    for (; !repeats.empty(); repeats.resize(repeats.size() / 2)) {
      std::optional<plan> design = plan_within(entry, reach, [&](basic_block block) {
        return std::count(repeats.begin(), repeats.end(), block) > 0;
      });
      if (design && design->saved_checks() > 0 &&
          design->size() <= sequence_size_per_saved_check * int(design->saved_checks() + 1)) {
        m_taken.insert(design->paths->blocks().begin(), design->paths->blocks().end());
        return design;
      }
    }
    return std::nullopt;
  }

private:
  bool is_disturbed_in(basic_block block, gimple *check) {
    const std::vector<gimple *> body = statements(block);
    return std::any_of(body.begin(), body.end(), [&](gimple *stmt) {
      return is_gimple_call(stmt) && m_function.memory().disturbs(stmt, check);
    });
  }

  block_set blocks_after(basic_block entry, gimple *check) {
    block_set found = {entry};
    std::deque<basic_block> pending = {entry};
    for (; !pending.empty() && found.size() < max_sequence_blocks; pending.pop_front())
      for (edge out : successors(pending.front())) {
        basic_block next = out->dest;
        if (next->index != EXIT_BLOCK && !found.count(next) && m_function.is_usable(out) &&
            !m_taken.count(next) && next->loop_father == entry->loop_father &&
            next != next->loop_father->header && dominated_by_p(CDI_DOMINATORS, next, entry) &&
            !is_disturbed_in(next, check)) {
          found.insert(next);
          pending.push_back(next);
        }
      }
    return found;
  }

  std::optional<plan> plan_within(basic_block entry, const block_set &reach,
                                  const block_filter &goal) {
    const region_maker make = [&](const edge_filter &usable) {
      return region::between(
          entry, [&](edge path) { return reach.count(path->dest) && usable(path); }, goal);
    };
    return make_plan(make, m_function);
  }

  survey &m_function;
  block_set m_taken;
};

} // namespace

std::vector<plan> plan_sequences(survey &function, const history &done) {
  calculate_dominance_info(CDI_DOMINATORS);
  sequence_finder finder(function);
  std::vector<plan> plans;
  for (basic_block block : reverse_postorder(cfun))
    for (gimple *check : function.checks_in(block))
      if (!done.copied.count(check))
        if (std::optional<plan> design = finder.plan_from(check))
          plans.push_back(std::move(*design));
  return plans;
}

} // namespace rcopt::cow
