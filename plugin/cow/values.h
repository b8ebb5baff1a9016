// SPDX-License-Identifier: GPL-3.0-or-later
// Numbers the integers and pointers of a region, on the assumption that control stays inside it.
// Two names with one number are equal wherever one's definition dominates the other's.
#pragma once

#include "cow/interference.h"
#include "cow/region.h"

namespace rcopt::cow {

using value_id = unsigned;

// When a value can be computed, from the most permissive to the least.
enum class stability {
  // Anywhere in the loop or just before it, with the same result.
  invariant,
  // Just before the loop, with the result of the first iteration.
  first_iteration,
  varying,
};

struct value {
  enum class kind {
    // `name`, a constant or an SSA name that is not looked into.
    leaf,
    // The only operand, plus `offset` bytes.
    displaced,
    // What `sample` computes, tests or loads, with `operands` in place of its `names`.
    computed,
  };

  kind what = kind::leaf;
  stability stable = stability::varying;
  tree name = NULL_TREE;
  gimple *sample = nullptr;
  std::vector<value_id> operands = {};
  HOST_WIDE_INT offset = 0;
  std::vector<tree> names = {};
  // It was loaded from a container's bookkeeping, or computed from something that was.
  bool from_bookkeeping = false;
  // For a load from a handle or a header: its address.
  std::optional<value_id> object = std::nullopt;
};

// A condition holds exactly when the value `test` is `sense`.
struct condition {
  value_id test;
  bool sense;
};

// GCC turns "load p; use p" at the top of a loop into a PHI of two loads. Such a PHI gets the
// number of the load on its back edge. That holds if it is true on entry, which a guard must test.
struct carried_load {
  tree phi;
  value_id load;
};

class numbering {
public:
  // The PHIs in UNCARRIED are never taken for a `carried_load`.
  numbering(const region &paths, interference &memory, const std::unordered_set<tree> &uncarried);

  const value &operator[](value_id id) const { return m_values[id]; }
  // The numbers of the two operands of TEST, a branch that `condition_of` knows.
  std::pair<value_id, value_id> operands_of(const gcond *test) const { return m_compared.at(test); }
  // The number of what STMT loads, if it is a load that can be moved.
  std::optional<value_id> loaded_by(const gimple *stmt) const;
  std::optional<condition> condition_of(basic_block block) const;

  // An earlier load that dominates LOAD and has its number, or null.
  gimple *earlier_twin(const gimple *load) const;
  // The edge that BLOCK must take, given the branches of the region that lead to it, or null.
  edge decided_edge(basic_block block) const;
  const std::vector<carried_load> &carried_loads() const { return m_carried; }

private:
  using key = std::vector<HOST_WIDE_INT>;

  void number_blocks();
  bool revise_assumptions(const std::unordered_set<tree> &uncarried, bool give_up);
  bool can_carry(value_id id) const;
  void number_phi(gphi *phi);
  std::optional<value_id> common_argument(gphi *phi, bool on_back_edges);
  void number_statement(gimple *stmt);
  std::optional<value_id> number_operation(gassign *stmt);
  std::optional<value_id> object_around(gimple *load, value_id address);
  std::optional<value_id> number_load(gimple *stmt);
  void number_condition(gcond *test);
  void find_twins_and_decisions();

  value_id of(tree operand);
  value_id intern(const key &identity, const value &fresh);
  value_id leaf(tree name, stability stable);
  value_id displace(value_id base, HOST_WIDE_INT bytes);
  value_id computed(const key &identity, gimple *sample, stability limit);
  std::optional<value_id> split_address(tree reference, key &indices);
  std::pair<tree, stability> memory_seen_by(gimple *load);
  tree last_change(tree memory, gimple *load, std::unordered_map<tree, tree> &merges);

  const region &m_region;
  interference &m_memory;
  std::vector<gimple *> m_writers;
  std::vector<value> m_values;
  std::map<key, value_id> m_by_key;
  std::unordered_map<tree, value_id> m_by_name;
  std::unordered_map<const gimple *, value_id> m_loads;
  std::unordered_map<const gimple *, std::pair<tree, stability>> m_memory_states;
  std::unordered_map<basic_block, condition> m_conditions;
  std::unordered_map<const gcond *, std::pair<value_id, value_id>> m_compared;
  std::unordered_map<const gimple *, gimple *> m_twins;
  std::unordered_map<basic_block, edge> m_decided;
  // The PHIs of loop headers that turned out to change.
  std::unordered_set<tree> m_changing;
  std::vector<carried_load> m_carried;
  std::unordered_map<tree, int> m_wrong_guesses;
};

// The edge that the condition at the end of BLOCK takes if it yields OUTCOME.
edge edge_for(basic_block block, bool outcome);

} // namespace rcopt::cow
