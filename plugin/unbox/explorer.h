// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the versions of each block, by following every state that can reach it.
#pragma once

#include "unbox/failure.h"
#include "unbox/plan.h"

namespace rcopt::unbox {

// What earlier explorations of a function have learnt. It only grows.
struct lessons {
  struct refusal {
    std::string reason;
    gimple *cause;
  };

  std::map<const site *, refusal> refused;
  // Statements before which the boxes of a web are allocated, because later would be too late.
  std::set<std::pair<const gimple *, unsigned>> deadlines;
  // The cells, by web and offset, whose integers vary, and so are kept in registers.
  std::set<std::pair<unsigned, HOST_WIDE_INT>> varying;
  // Whether a loop goes back to virtual boxes after a guard has failed.
  bool resumes = true;

  size_t size() const { return refused.size() + deadlines.size() + varying.size() + !resumes; }
};

// What becomes of the objects of each site. A node stands for one object in one version.
class fate_graph {
public:
  unsigned add_node() { return m_sources.emplace_back(), m_sources.size() - 1; }
  unsigned add_birth(const site *source);
  void add_flow(unsigned from, unsigned to) { m_sources[to].push_back(from); }
  void add_death(unsigned node, unsigned version) { m_deaths.emplace_back(node, version); }
  void add_boxing(unsigned node, unsigned version, gimple *place);
  // An edge between versions that is not just for a failure.
  void add_likely_path(unsigned from, unsigned to) { m_likely.emplace(from, to); }

  // The sites whose boxes can be freed without ever being allocated, while nothing fails.
  std::set<const site *> gaining_sites() const;
  // For each site, a statement at which its box is allocated while nothing fails.
  std::map<const site *, gimple *> first_escapes() const;

private:
  std::set<unsigned> likely_versions() const;
  // The sites that lead to NODE, passing over the nodes that are SEEN already.
  std::vector<const site *> sites_behind(unsigned node, std::set<unsigned> &seen) const;

  std::vector<std::vector<unsigned>> m_sources;
  std::map<unsigned, const site *> m_births;
  std::vector<std::pair<unsigned, unsigned>> m_deaths;
  std::vector<std::tuple<unsigned, unsigned, gimple *>> m_boxings;
  std::multimap<unsigned, unsigned> m_likely;
};

// What stays the same from one exploration of a function to the next.
struct function_facts {
  const web_finder &webs;
  liveness live = {};
  failure_router router = {webs, live};
};

class explorer {
public:
  explorer(function_facts &facts, lessons &learnt) : facts(facts), learnt(learnt) {}

  // Fails if the function would grow by more than BUDGET statements.
  std::optional<plan> run(int budget);

  // Leads the version FROM along PATH, with the state KNOWN.
  transfer follow(unsigned from, edge path, const state &known, bool is_likely);
  // Counts code that is more than a copy of a statement.
  void charge(int statements) { m_growth += statements; }
  // Refuses the sites of WEB, unless this exploration learns something else, which may remove the
  // cause.
  void blame(unsigned web, const std::string &reason, gimple *cause) {
    m_blamed.try_emplace(web, lessons::refusal{reason, cause});
  }
  bool refuse_blamed_webs();

  function_facts &facts;
  lessons &learnt;
  fate_graph fates;

private:
  struct entry_point {
    state known;
    // For a block of an innermost loop, the version of the header that it belongs to.
    unsigned header;
  };

  state state_after(edge path, const state &known, transfer &moves);
  unsigned version_for(basic_block block, unsigned header, const state &known);
  void learn_varying_cells(const state &first, const state &second);
  void add_register_moves(const state &from, const state &to, transfer &moves);

  plan m_plan;
  std::deque<entry_point> m_entries;
  state_keys m_keys;
  std::map<std::tuple<int, unsigned, state_keys::key>, unsigned> m_versions;
  std::map<std::pair<int, state_keys::key>, unsigned> m_shapes;
  std::map<unsigned, lessons::refusal> m_blamed;
  std::set<int> m_visited;
  int m_growth = 0;
};

} // namespace rcopt::unbox
