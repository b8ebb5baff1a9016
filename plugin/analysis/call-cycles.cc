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
  using call_list = std::vector<gcall *>(cgraph_node *);

  // Follows the calls between NODES that CALLS_OF lists.
  cycle_finder(const std::vector<cgraph_node *> &nodes, call_list *calls_of)
      : m_calls_of(calls_of) {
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
    for (const gcall *call : m_calls_of(node))
      for (cgraph_node *callee : local_callees(call))
        lowest = std::min(lowest, lowest_reachable(callee));
    if (lowest < position)
      return lowest;
    m_cycles.emplace_back(m_stack.rbegin(), m_stack.rend() - position);
    m_stack.resize(position);
    for (cgraph_node *member : m_cycles.back())
      m_position[member] = finished;
    return finished;
  }

  call_list *m_calls_of;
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

std::vector<gcall *> all_calls(cgraph_node *node) {
  return calls(node->get_fun());
}

// Leaves out those that destroy an object, and virtual calls that may leave this file.
std::vector<gcall *> binding_calls(cgraph_node *node) {
  std::vector<gcall *> found = is_release_wrapper(node) ? std::vector<gcall *>() : all_calls(node);
  const auto is_open = [](const gcall *call) {
    return !gimple_call_fndecl(call) && !possible_callees(call);
  };
  found.erase(std::remove_if(found.begin(), found.end(), is_open), found.end());
  return found;
}

} // namespace

std::vector<call_cycle> call_cycles() {
  std::vector<cgraph_node *> functions;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (const function *body = DECL_STRUCT_FUNCTION(node->decl); body && gimple_in_ssa_p(body))
      functions.push_back(node);
  }
  const cycle_finder whole(functions, all_calls);
  std::vector<call_cycle> ordered;
  for (const call_cycle &cycle : whole.cycles()) {
    const std::vector<call_cycle> parts = cycle.size() == 1
                                              ? std::vector<call_cycle>{cycle}
                                              : cycle_finder(cycle, binding_calls).cycles();
    ordered.insert(ordered.end(), parts.begin(), parts.end());
  }
  return ordered;
}

} // namespace rcopt
