// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/callees.h"

#include "support/ranges.h"

namespace rcopt {
namespace {

std::unordered_map<cgraph_node *, function *> other_bodies;

std::unordered_set<const cgraph_node *> assumed_definitions;

// A mark on the type of a call survives inlining, and stays when the call becomes a direct one.
constexpr const char *speculation_mark = "rcopt known targets";
constexpr const char *indirect_mark = "rcopt was indirect";

void add_mark(gcall *call, const char *mark) {
  tree type = build_variant_type_copy(gimple_call_fntype(call));
  TYPE_ATTRIBUTES(type) = tree_cons(get_identifier(mark), NULL_TREE, TYPE_ATTRIBUTES(type));
  gimple_call_set_fntype(call, type);
}

bool has_mark(const gcall *call, const char *mark) {
  return !gimple_call_internal_p(call) &&
         lookup_attribute(mark, TYPE_ATTRIBUTES(gimple_call_fntype(call)));
}

// Naming an inline overrider whose vtable is elsewhere would emit it, and need all that it uses.
bool is_emitted_anyway(cgraph_node *method) {
  ipa_ref *reference = nullptr;
  for (unsigned i = 0; method->iterate_referring(i, reference); i++)
    if (is_a<varpool_node *>(reference->referring) && !DECL_EXTERNAL(reference->referring->decl))
      return true;
  return TREE_PUBLIC(method->decl) && !DECL_COMDAT(method->decl) && !DECL_EXTERNAL(method->decl);
}

// The body behind the symbol NODE, whether or not something else may replace it.
cgraph_node *local_definition(cgraph_node *node) {
  node = node->ultimate_alias_target();
  function *body = node->has_gimple_body_p() ? DECL_STRUCT_FUNCTION(node->decl) : nullptr;
  return body && gimple_in_ssa_p(body) ? node : nullptr;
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

struct overriders {
  std::vector<cgraph_node *> known;
  bool are_all = false;
};

overriders overriders_called_by(const gcall *call) {
  tree method = gimple_call_fn(call);
  overriders found;
  if (!method || !virtual_method_call_p(method))
    return found;
  for (cgraph_node *target : possible_polymorphic_call_targets(
           obj_type_ref_class(method), tree_to_uhwi(OBJ_TYPE_REF_TOKEN(method)),
           ipa_polymorphic_call_context(), &found.are_all))
    // The stand-in for a pure virtual function is no method, and is never called.
    if (TREE_CODE(TREE_TYPE(target->decl)) == METHOD_TYPE &&
        (found.are_all || is_emitted_anyway(target)))
      found.known.push_back(target);
  return found;
}

cgraph_node *called_symbol(const gcall *call) {
  tree fndecl = gimple_call_fndecl(call);
  return fndecl ? cgraph_node::get(fndecl) : nullptr;
}

} // namespace

cgraph_node *trusted_definition(cgraph_node *node) {
  availability level;
  node->ultimate_alias_target(&level);
  return level >= AVAIL_AVAILABLE ? local_definition(node) : nullptr;
}

bool is_replaceable_at_load(cgraph_node *symbol) {
  const auto is_plain_export = [](cgraph_node *node) {
    return !DECL_WEAK(node->decl) && !DECL_EXTERNAL(node->decl) && !node->ifunc_resolver &&
           !node->transparent_alias && !lookup_attribute("noipa", DECL_ATTRIBUTES(node->decl));
  };
  return local_definition(symbol) && !trusted_definition(symbol) && is_plain_export(symbol) &&
         is_plain_export(local_definition(symbol));
}

void assume_not_replaced(const cgraph_node *definition) {
  assumed_definitions.insert(definition);
}

void forget_assumed_definitions() {
  assumed_definitions.clear();
}

cgraph_node *known_callee(const gcall *call) {
  cgraph_node *symbol = called_symbol(call);
  if (!symbol || (!assumed_definitions.empty() && has_mark(call, indirect_mark)))
    return nullptr;
  cgraph_node *node = trusted_definition(symbol);
  if (!node && assumed_definitions.count(symbol->ultimate_alias_target()) &&
      is_replaceable_at_load(symbol))
    node = local_definition(symbol);
  return node && arguments_fit(call, node->decl) ? node : nullptr;
}

std::vector<cgraph_node *> local_callees(const gcall *call) {
  cgraph_node *symbol = called_symbol(call);
  std::vector<cgraph_node *> callees;
  for (cgraph_node *target : symbol ? std::vector{symbol} : overriders_called_by(call).known)
    if (trusted_definition(target) || is_replaceable_at_load(target))
      callees.push_back(local_definition(target));
  return callees;
}

void mark_indirect_calls() {
  for (gcall *call : flag_shlib ? calls(cfun) : std::vector<gcall *>())
    if (!gimple_call_internal_p(call) && !gimple_call_fndecl(call) && !possible_callees(call))
      add_mark(call, indirect_mark);
}

void mark_as_reaching_local_callees(gcall *call) {
  add_mark(call, speculation_mark);
}

bool is_marked_as_reaching_local_callees(const gcall *call) {
  return has_mark(call, speculation_mark) && TREE_CODE(gimple_call_fn(call)) == OBJ_TYPE_REF;
}

std::optional<std::vector<cgraph_node *>> possible_callees(const gcall *call) {
  if (cgraph_node *callee = known_callee(call))
    return {{callee}};
  const overriders targets = overriders_called_by(call);
  if ((targets.are_all &&
       std::all_of(targets.known.begin(), targets.known.end(), trusted_definition)) ||
      is_marked_as_reaching_local_callees(call))
    return local_callees(call);
  return std::nullopt;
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

tree parameter_type(const gcall *call, unsigned position) {
  tree type = gimple_call_fntype(call);
  tree link = type ? chain_index(position, TYPE_ARG_TYPES(type)) : NULL_TREE;
  return link ? TREE_VALUE(link) : NULL_TREE;
}

bool takes_pointer_to_const(const gcall *call, unsigned position) {
  tree type = parameter_type(call, position);
  return type && POINTER_TYPE_P(type) && TYPE_READONLY(TREE_TYPE(type));
}

tree parameter_at(function *fn, unsigned position) {
  return chain_index(position, DECL_ARGUMENTS(fn->decl));
}

} // namespace rcopt
