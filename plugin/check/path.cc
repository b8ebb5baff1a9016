// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/path.h"

namespace rcopt::check {
namespace {

template <class Bindings> auto place_of(Bindings &bindings, unsigned version) {
  return std::partition_point(bindings.begin(), bindings.end(),
                              [&](const auto &binding) { return binding.first < version; });
}

bool is_local_variable(tree decl) {
  return (VAR_P(decl) && !is_global_var(decl)) || TREE_CODE(decl) == PARM_DECL ||
         TREE_CODE(decl) == RESULT_DECL;
}

} // namespace

value path::fresh(range values) {
  if (values.is_constant())
    return value::constant(values.low);
  symbol &made = symbols.emplace_back();
  made.values = values;
  made.produced = current;
  return {size() - 1};
}

value path::named(tree constant) {
  for (symbol_id id = 0; id < size(); id++)
    if (tree other = symbols[id].constant;
        other == constant || (other && !DECL_P(other) && operand_equal_p(other, constant)))
      return {id};
  const value made = fresh(TREE_CODE(constant) == REAL_CST ? range() : range::nonzero());
  symbol &it = symbols[made.base];
  it.constant = constant;
  it.produced = nullptr;
  if (is_local_variable(constant))
    it.source = provenance::local;
  else if (DECL_P(constant) && model::is_listed(model::ownership_list::singletons, constant)) {
    it.source = provenance::singleton;
    it.name = constant;
    it.shared = true;
  } else
    it.escaped = true;
  return made;
}

std::optional<symbol_id> path::operand(int number) const {
  for (symbol_id id = 0; id < size(); id++)
    if (symbols[id].operand == number)
      return id;
  return std::nullopt;
}

value path::resolved(value given) const {
  const range values = range_of(given);
  return values.is_constant() ? value::constant(values.low) : given;
}

range path::range_of(value given) const {
  if (given.is_constant())
    return range::exactly(given.number);
  return given.number == 0 ? symbols[given.base].values : range::nonzero();
}

value path::value_of(tree name) {
  const auto place = place_of(bindings, SSA_NAME_VERSION(name));
  if (place != bindings.end() && place->first == SSA_NAME_VERSION(name))
    return resolved(place->second);
  return bindings.insert(place, {SSA_NAME_VERSION(name), fresh()})->second;
}

void path::bind(tree name, value given) {
  const auto place = place_of(bindings, SSA_NAME_VERSION(name));
  if (place != bindings.end() && place->first == SSA_NAME_VERSION(name))
    place->second = given;
  else
    bindings.insert(place, {SSA_NAME_VERSION(name), given});
  christen(given, SSA_NAME_VAR(name));
}

void path::christen(value given, tree variable) {
  // Macros such as Py_CLEAR give their temporaries a leading underscore.
  if (given.is_whole_symbol() && !symbols[given.base].name && variable && DECL_NAME(variable) &&
      !DECL_ARTIFICIAL(variable) && IDENTIFIER_POINTER(DECL_NAME(variable))[0] != '_')
    symbols[given.base].name = variable;
}

fact *path::find(int operation, value left, value right) {
  for (fact &known : facts)
    if (known.operation == operation && known.left == left && known.right == right)
      return &known;
  return nullptr;
}

void path::learn(int operation, value left, value right, value result) {
  facts.push_back({operation, left, right, result, nullptr, position});
}

value path::memoised(int operation, value left, value right, range values) {
  if (const fact *known = find(operation, left, right))
    return resolved(known->result);
  const value result = fresh(values);
  learn(operation, left, right, result);
  return result;
}

} // namespace rcopt::check
