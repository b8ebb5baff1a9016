// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/call-cycles.h"

#include "analysis/callees.h"
#include "analysis/heat.h"
#include "analysis/primitives.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// Tarjan's algorithm. GCC's own version of it does not follow virtual calls.
class cycle_finder {
public:
  // Follows the calls between NODES, other than those that the functions in CUT make.
  cycle_finder(const std::vector<cgraph_node *> &nodes, std::unordered_set<cgraph_node *> cut)
      : m_cut(std::move(cut)) {
    for (cgraph_node *node : nodes)
      m_position[node] = unvisited;
    for (cgraph_node *node : nodes)
      lowest_reachable(node);
  }

  const std::vector<call_cycle> &cycles() const { return m_cycles; }

private:
  static constexpr size_t finished = SIZE_MAX, unvisited = SIZE_MAX - 1;

  // The lowest position on the stack that NODE can reach.
  size_t lowest_reachable(cgraph_node *node) {
    size_t &known = m_position.try_emplace(node, finished).first->second;
    if (known != unvisited)
      return known;
    const size_t position = known = m_stack.size();
    m_stack.push_back(node);
    size_t lowest = position;
    for (const gcall *call : m_cut.count(node) ? std::vector<gcall *>() : calls(node->get_fun()))
      if (const auto callees = possible_callees(call))
        for (cgraph_node *callee : *callees)
          lowest = std::min(lowest, lowest_reachable(callee));
    if (lowest < position)
      return lowest;
    m_cycles.emplace_back(m_stack.rbegin(), m_stack.rend() - position);
    m_stack.resize(position);
    for (cgraph_node *member : m_cycles.back())
      m_position[member] = finished;
    return finished;
  }

  std::unordered_set<cgraph_node *> m_cut;
  std::unordered_map<cgraph_node *, size_t> m_position;
  std::vector<cgraph_node *> m_stack;
  std::vector<call_cycle> m_cycles;
};

bool is_release_wrapper(cgraph_node *node) {
  const std::vector<gimple *> body = statements(node->get_fun());
  return !has_loop(node->get_fun()) && std::any_of(body.begin(), body.end(), [](gimple *stmt) {
    const std::optional<primitive_use> use = recognise_primitive(stmt);
    return use && use->what->operation == model::count_operation::decrement;
  });
}

} // namespace

std::vector<call_cycle> call_cycles() {
  std::vector<cgraph_node *> functions;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (const function *body = DECL_STRUCT_FUNCTION(node->decl); body && gimple_in_ssa_p(body))
      functions.push_back(node);
  }
  const cycle_finder whole(functions, {});
  std::vector<call_cycle> ordered;
  for (const call_cycle &cycle : whole.cycles()) {
    std::unordered_set<cgraph_node *> cut;
    if (cycle.size() > 1)
      std::copy_if(cycle.begin(), cycle.end(), std::inserter(cut, cut.end()), is_release_wrapper);
    const std::vector<call_cycle> parts =
        cut.empty() ? std::vector<call_cycle>{cycle} : cycle_finder(cycle, cut).cycles();
    ordered.insert(ordered.end(), parts.begin(), parts.end());
  }
  return ordered;
}

} // namespace rcopt
