// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/explorer.h"

#include "check/boundary.h"
#include "check/compaction.h"
#include "check/findings.h"
#include "check/memory.h"
#include "check/statements.h"
#include "support/ranges.h"

namespace rcopt::check {
namespace {

// Paths are dropped past these budgets, never merged: a merged path would mix conditions that the
// program keeps apart, and raise false alarms. Each block runs a bounded number of times.
constexpr unsigned max_paths_per_block = 128;
// Further paths that hold the same references, or those and the same constants, rarely show more.
constexpr unsigned max_paths_per_reference_set = 16;
constexpr unsigned max_paths_per_shape = 4;

// An exception or a longjmp is not followed: C libraries are not written for either.
bool is_followed(edge way) {
  return !(way->flags & (EDGE_EH | EDGE_ABNORMAL));
}

bool reports_misuse(basic_block block) {
  if (block->index == ENTRY_BLOCK)
    return false;
  const std::vector<gimple *> all = statements(block);
  return std::any_of(all.begin(), all.end(), [](const gimple *stmt) {
    const model::convention *rules =
        is_gimple_call(stmt) ? model::convention_of(gimple_call_fndecl(stmt)) : nullptr;
    return rules && rules->behaviour == model::call_behaviour::reports_misuse;
  });
}

class explorer {
public:
  explorer(const contract_source &contract_of, findings &report);
  exploration run();

private:
  struct block_record {
    int position = 0;
    // The SSA names that are needed once the PHIs have run.
    auto_bitmap live;
    bool can_return = false;
    std::vector<path> waiting;
    std::unordered_set<uint64_t> seen;
    std::unordered_map<uint64_t, unsigned> paths_of_shape, paths_of_reference_set;
  };

  block_record &record(basic_block block) { return m_blocks[block->index]; }
  void mark_live(tree name, basic_block used_in);
  void find_live_names();
  void find_returning_blocks();
  const contract *terms_of(gimple *stmt);
  void enqueue(path p, basic_block block);
  void end_iteration(path &p, int header_position);
  void follow(path p, edge way);
  void leave_block(path p, basic_block block);
  void run_block(basic_block block);

  const contract_source &m_contract_of;
  findings &m_report;
  const std::vector<basic_block> m_order = reverse_postorder(cfun);
  std::vector<block_record> m_blocks;
  std::set<int> m_pending;
  std::unordered_map<const gimple *, contract> m_contracts;
  exploration m_result;
};

explorer::explorer(const contract_source &contract_of, findings &report)
    : m_contract_of(contract_of), m_report(report), m_blocks(last_basic_block_for_fn(cfun)) {
  for (size_t position = 0; position < m_order.size(); position++)
    record(m_order[position]).position = position;
  find_live_names();
  find_returning_blocks();
}

void explorer::mark_live(tree name, basic_block used_in) {
  const gimple *definition = SSA_NAME_DEF_STMT(name);
  for (std::vector<basic_block> stack = {used_in}; !stack.empty();) {
    basic_block block = stack.back();
    stack.pop_back();
    const bool is_defined_here = gimple_bb(definition) == block;
    if ((is_defined_here && !is_a<const gphi *>(definition)) ||
        !bitmap_set_bit(record(block).live, SSA_NAME_VERSION(name)) || is_defined_here)
      continue;
    for (edge way : block->preds)
      stack.push_back(way->src);
  }
}

void explorer::find_live_names() {
  for (basic_block block : m_order) {
    for (gphi *phi : phis(block))
      for (edge way : block->preds)
        if (tree argument = PHI_ARG_DEF_FROM_EDGE(phi, way); TREE_CODE(argument) == SSA_NAME)
          mark_live(argument, way->src);
    for (gimple *stmt : statements(block)) {
      ssa_op_iter iterator;
      tree name;
      FOR_EACH_SSA_TREE_OPERAND(name, stmt, iterator, SSA_OP_USE) {
        mark_live(name, block);
      }
    }
  }
}

void explorer::find_returning_blocks() {
  for (std::vector<basic_block> stack = {EXIT_BLOCK_PTR_FOR_FN(cfun)}; !stack.empty();) {
    basic_block block = stack.back();
    stack.pop_back();
    for (edge way : block->preds)
      if (is_followed(way) && !record(way->src).can_return && !reports_misuse(way->src)) {
        record(way->src).can_return = true;
        stack.push_back(way->src);
      }
  }
}

const contract *explorer::terms_of(gimple *stmt) {
  const auto *call = dyn_cast<gcall *>(stmt);
  if (!call)
    return nullptr;
  auto known = m_contracts.find(call);
  if (known == m_contracts.end())
    known = m_contracts.emplace(call, m_contract_of(call)).first;
  return &known->second;
}

void explorer::enqueue(path p, basic_block block) {
  block_record &target = record(block);
  const fingerprint print = fingerprint_of(p);
  if (target.seen.count(print.whole) ||
      target.paths_of_shape[print.shape]++ >= max_paths_per_shape ||
      target.paths_of_reference_set[print.references]++ >= max_paths_per_reference_set)
    return;
  if (target.seen.size() >= max_paths_per_block) {
    m_result.is_complete = false;
    return;
  }
  target.seen.insert(print.whole);
  p.position = target.position;
  target.waiting.push_back(std::move(p));
  m_pending.insert(target.position);
}

// The first line of BLOCK, if only one branch leads there.
location_t place_after(const path &p, basic_block block) {
  if (single_pred_p(block))
    for (gimple *stmt : statements(block))
      if (gimple_has_location(stmt))
        return gimple_location(stmt);
  return p.last_place;
}

void explorer::end_iteration(path &p, int header_position) {
  const auto is_in_loop = [&](const gimple *stmt) {
    return stmt && record(gimple_bb(stmt)).position >= header_position;
  };
  forget_iteration(p, header_position);
  // One loop may retain an object n times and the next release it n times.
  for (symbol_id id = 0; id < p.size(); id++)
    if (const symbol &it = p[id]; is_in_loop(it.retained) && !is_in_loop(it.produced) &&
                                  !it.used_since_retain &&
                                  it.held - it.spare > (it.source == provenance::created))
      untrack(p, id);
}

void explorer::follow(path p, edge way) {
  if (!is_followed(way) || way->dest == EXIT_BLOCK_PTR_FOR_FN(cfun) || !take_edge(p, way))
    return;
  block_record &target = record(way->dest);
  const bool ends_iteration = target.position <= p.position;
  if (ends_iteration)
    end_iteration(p, target.position);
  // What is lost on the way to `exit ()` or a failed assertion is no leak.
  findings ignored;
  if (!target.can_return && !ends_iteration)
    p.report = &ignored;
  compact(p, target.live, place_after(p, way->dest), ends_iteration);
  p.report = &m_report;
  enqueue(std::move(p), way->dest);
}

void explorer::leave_block(path p, basic_block block) {
  const unsigned count = EDGE_COUNT(block->succs);
  for (unsigned index = 0; index + 1 < count; index++)
    follow(p, EDGE_SUCC(block, index));
  if (count > 0)
    follow(std::move(p), EDGE_SUCC(block, count - 1));
}

void explorer::run_block(basic_block block) {
  std::vector<path> paths = std::exchange(record(block).waiting, {}), next;
  for (gimple *stmt : statements(block)) {
    for (path &p : paths)
      run_statement(std::move(p), stmt, terms_of(stmt), next);
    if (next.size() > max_paths_per_block) {
      next.resize(max_paths_per_block);
      m_result.is_complete = false;
    }
    paths.swap(next);
    next.clear();
  }
  const auto *exit = safe_dyn_cast<greturn *>(last_statement(block));
  for (path &p : paths) {
    if (exit)
      m_result.summary.add(leave_function(p, exit));
    else
      leave_block(std::move(p), block);
  }
}

exploration explorer::run() {
  enqueue(enter_function(m_report), single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
  while (!m_pending.empty())
    run_block(m_order[m_pending.extract(m_pending.begin()).value()]);
  return std::move(m_result);
}

} // namespace

exploration explore(const contract_source &contract_of, findings &report) {
  return explorer(contract_of, report).run();
}

} // namespace rcopt::check
