// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/number-structs.h"

#include "model/box.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using operation_visitor = std::function<void(const gcall *, const model::box_operation &)>;

void for_each_struct_operation(function *fn, const operation_visitor &visit) {
  for (const gcall *call : calls(fn))
    for (const model::box_operation *operation : model::box_operations_of(gimple_call_fndecl(call)))
      if (operation->family->is_struct() &&
          operation->parameters.size() == gimple_call_num_args(call))
        visit(call, *operation);
}

std::unordered_multimap<tree, tree> copies_in(function *fn) {
  std::unordered_multimap<tree, tree> copies;
  const auto connect = [&](tree target, tree source) {
    target = variable_behind(target);
    source = variable_behind(source);
    if (target && source)
      copies.insert({{target, source}, {source, target}});
  };
  for (gimple *stmt : statements(fn))
    if (gimple_assign_single_p(stmt))
      connect(gimple_assign_lhs(stmt), gimple_assign_rhs1(stmt));
  for_each_struct_operation(fn, [&](const gcall *call, const model::box_operation &operation) {
    for (const model::box_copy &copy : operation.copies)
      connect(copy.target ? gimple_call_arg(call, *copy.target) : gimple_call_lhs(call),
              gimple_call_arg(call, copy.source));
  });
  return copies;
}

} // namespace

tree variable_behind(tree operand) {
  tree base = operand ? get_base_address(TREE_CODE(operand) == ADDR_EXPR ? TREE_OPERAND(operand, 0)
                                                                         : operand)
                      : NULL_TREE;
  return base && DECL_P(base) ? base : NULL_TREE;
}

std::unordered_set<tree> connected_structs(function *fn, std::vector<tree> seeds) {
  const std::unordered_multimap<tree, tree> copies = copies_in(fn);
  std::unordered_set<tree> found;
  for (size_t i = 0; i < seeds.size(); i++)
    if (seeds[i] && found.insert(seeds[i]).second)
      for (auto [copy, end] = copies.equal_range(seeds[i]); copy != end; ++copy)
        seeds.push_back(copy->second);
  return found;
}

std::unordered_set<tree> number_structs(function *fn) {
  std::vector<tree> numbers;
  for_each_struct_operation(fn, [&](const gcall *call, const model::box_operation &operation) {
    if (operation.makes_result() && !operation.makes->is_singleton)
      numbers.push_back(gimple_call_lhs(call));
    if (operation.parameters.size() == 1 && operation.parameters[0].kind &&
        !operation.parameters[0].kind->layout.empty())
      numbers.push_back(gimple_call_arg(call, 0));
  });
  return connected_structs(fn, numbers);
}

} // namespace rcopt
