// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/callees.h"

#include "support/ranges.h"

namespace rcopt {
namespace {

std::unordered_map<cgraph_node *, function *> other_bodies;

cgraph_node *trusted_definition(cgraph_node *node) {
  availability level;
  node = node->ultimate_alias_target(&level);
  function *body = node->has_gimple_body_p() ? DECL_STRUCT_FUNCTION(node->decl) : nullptr;
  return level >= AVAIL_AVAILABLE && body && gimple_in_ssa_p(body) ? node : nullptr;
}

// Old C, and casts of function pointers, can call a function with the wrong arguments.
bool arguments_fit(const gcall *call, tree fndecl) {
  unsigned position = 0;
  for (tree parameter = DECL_ARGUMENTS(fndecl); parameter; parameter = DECL_CHAIN(parameter)) {
    if (position >= gimple_call_num_args(call))
      return false;
    tree given = TREE_TYPE(gimple_call_arg(call, position++));
    // A narrow integer is promoted on the way.
    if (!useless_type_conversion_p(TREE_TYPE(parameter), given) &&
        !useless_type_conversion_p(DECL_ARG_TYPE(parameter), given))
      return false;
  }
  return position == gimple_call_num_args(call) || stdarg_p(TREE_TYPE(fndecl));
}

std::optional<std::vector<cgraph_node *>> virtual_callees(tree method) {
  bool complete = false;
  const vec<cgraph_node *> targets = possible_polymorphic_call_targets(
      obj_type_ref_class(method), tree_to_uhwi(OBJ_TYPE_REF_TOKEN(method)),
      ipa_polymorphic_call_context(), &complete);
  std::vector<cgraph_node *> callees;
  for (cgraph_node *target : targets)
    // The stand-in for a pure virtual function is no method, and is never called.
    if (TREE_CODE(TREE_TYPE(target->decl)) == METHOD_TYPE)
      callees.push_back(trusted_definition(target));
  if (!complete || std::count(callees.begin(), callees.end(), nullptr))
    return std::nullopt;
  return callees;
}

} // namespace

cgraph_node *known_callee(const gcall *call) {
  tree fndecl = gimple_call_fndecl(call);
  cgraph_node *node = fndecl ? cgraph_node::get(fndecl) : nullptr;
  node = node ? trusted_definition(node) : nullptr;
  return node && arguments_fit(call, node->decl) ? node : nullptr;
}

std::optional<std::vector<cgraph_node *>> possible_callees(const gcall *call) {
  if (cgraph_node *callee = known_callee(call))
    return {{callee}};
  tree method = gimple_call_fn(call);
  return method && virtual_method_call_p(method) ? virtual_callees(method) : std::nullopt;
}

std::optional<model::harmless_kind> harmless_call_kind(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return callee && DECL_EXTERNAL(callee) ? model::harmless_kind_of(callee) : std::nullopt;
}

function *summarised_body(cgraph_node *node) {
  return is_summarised_from_markers(node) ? other_bodies[node] : DECL_STRUCT_FUNCTION(node->decl);
}

bool is_summarised_from_markers(cgraph_node *node) {
  const auto other = other_bodies.find(node);
  return other != other_bodies.end() && other->second;
}

void set_summarised_body(cgraph_node *node, function *body) {
  other_bodies[node] = body;
}

bool takes_pointer_to_const(const gcall *call, unsigned position) {
  tree type = gimple_call_fntype(call);
  tree link = type ? chain_index(position, TYPE_ARG_TYPES(type)) : NULL_TREE;
  return link && POINTER_TYPE_P(TREE_VALUE(link)) && TYPE_READONLY(TREE_TYPE(TREE_VALUE(link)));
}

tree parameter_at(function *fn, unsigned position) {
  return chain_index(position, DECL_ARGUMENTS(fn->decl));
}

} // namespace rcopt
