// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/number-structs.h"

#include "model/box.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

struct copy_graph {
  std::unordered_multimap<tree, tree> copies;
  std::vector<tree> numbers;

  void connect(tree target, tree source) {
    if (target && DECL_P(target) && DECL_P(source))
      copies.insert({{target, source}, {source, target}});
  }

  void add(const gcall *call, const model::box_operation &operation) {
    if (!operation.family->is_struct() || operation.parameters.size() != gimple_call_num_args(call))
      return;
    if (operation.makes_result() && !operation.makes->is_singleton && gimple_call_lhs(call))
      numbers.push_back(gimple_call_lhs(call));
    if (operation.parameters.size() == 1 && operation.parameters[0].kind &&
        !operation.parameters[0].kind->layout.empty())
      numbers.push_back(gimple_call_arg(call, 0));
    for (const model::box_copy &copy : operation.copies)
      connect(gimple_call_lhs(call), gimple_call_arg(call, copy.source));
  }
};

} // namespace

std::unordered_set<tree> number_structs(function *fn) {
  copy_graph graph;
  for (gimple *stmt : statements(fn))
    if (auto *call = dyn_cast<gcall *>(stmt))
      for (const model::box_operation *operation :
           model::box_operations_of(gimple_call_fndecl(call)))
        graph.add(call, *operation);
    else if (gimple_assign_single_p(stmt))
      graph.connect(gimple_assign_lhs(stmt), gimple_assign_rhs1(stmt));
  std::unordered_set<tree> found;
  while (!graph.numbers.empty()) {
    tree variable = graph.numbers.back();
    graph.numbers.pop_back();
    if (!found.insert(variable).second)
      continue;
    for (auto [copy, end] = graph.copies.equal_range(variable); copy != end; ++copy)
      graph.numbers.push_back(copy->second);
  }
  return found;
}

} // namespace rcopt
