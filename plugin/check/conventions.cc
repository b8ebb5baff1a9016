// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/conventions.h"

#include "support/text.h"

namespace rcopt::check {
namespace {

using model::argument_role;
using model::result_role;

// The declared types of the parameters of CALL, before any `...`.
std::vector<tree> parameter_types(const gcall *call) {
  std::vector<tree> types;
  if (tree type = gimple_call_fntype(call))
    for (tree link = TYPE_ARG_TYPES(type); link && !VOID_TYPE_P(TREE_VALUE(link));
         link = TREE_CHAIN(link))
      types.push_back(TREE_VALUE(link));
  return types;
}

bool is_typed_pointer(tree type) {
  return type && POINTER_TYPE_P(type) && !VOID_TYPE_P(TREE_TYPE(type));
}

bool is_pointer_to_pointer(tree type) {
  return POINTER_TYPE_P(type) && POINTER_TYPE_P(TREE_TYPE(type));
}

bool is_string(tree type) {
  return POINTER_TYPE_P(type) && TYPE_MAIN_VARIANT(TREE_TYPE(type)) == char_type_node;
}

// Whether CALL reads through its argument INDEX, whose declared TYPE is null within `...`.
// A pointer of no type may be a mere key, as in `lookup (table, p)` or `printf ("%p", p)`.
bool is_dereferenced(const gcall *call, unsigned index, tree type) {
  return type ? is_typed_pointer(type) : is_string(TREE_TYPE(gimple_call_arg(call, index)));
}

bool takes_printf_format(const gcall *call) {
  return lookup_attribute("format", TYPE_ATTRIBUTES(gimple_call_fntype(call)));
}

// The function whose address ARGUMENT is, or whose result, seen through casts.
tree function_behind(tree argument, bool is_result) {
  if (TREE_CODE(argument) == ADDR_EXPR && !is_result)
    return TREE_CODE(TREE_OPERAND(argument, 0)) == FUNCTION_DECL ? TREE_OPERAND(argument, 0)
                                                                 : NULL_TREE;
  if (TREE_CODE(argument) != SSA_NAME)
    return NULL_TREE;
  const gimple *definition = SSA_NAME_DEF_STMT(argument);
  if (gimple_assign_cast_p(definition) || gimple_assign_single_p(definition))
    return function_behind(gimple_assign_rhs1(definition), is_result);
  return is_result && is_gimple_call(definition) ? gimple_call_fndecl(definition) : NULL_TREE;
}

bool is_release_function(tree argument) {
  const model::convention *rules = model::convention_of(function_behind(argument, false));
  return rules && rules->treats_first_as(argument_role::release);
}

// The roles that the format string TEXT gives, up to the first token that is not in TOKENS.
std::vector<argument_role> roles_in_format(std::string_view text,
                                           const model::format_tokens &tokens) {
  std::vector<argument_role> roles;
  while (true) {
    // Of the tokens that start the text, the longest sorts last.
    const auto token = std::find_if(tokens.rbegin(), tokens.rend(),
                                    [&](const auto &row) { return starts_with(text, row.first); });
    if (token == tokens.rend())
      return roles;
    roles.insert(roles.end(), token->second.begin(), token->second.end());
    text.remove_prefix(token->first.size());
  }
}

// Whether CALL goes through a field that holds a constructor, as in `type->tp_alloc (type, 0)`.
bool calls_constructor_field(const gcall *call) {
  tree callee = gimple_call_fn(call);
  if (!callee || TREE_CODE(callee) != SSA_NAME || !gimple_assign_load_p(SSA_NAME_DEF_STMT(callee)))
    return false;
  tree source = gimple_assign_rhs1(SSA_NAME_DEF_STMT(callee));
  return TREE_CODE(source) == COMPONENT_REF &&
         model::role_of_field(TREE_OPERAND(source, 1)) == model::field_role::constructor;
}

class contract_builder {
public:
  contract_builder(const gcall *call, const model::convention &rules);
  contract build();

private:
  tree argument(unsigned index) const { return gimple_call_arg(m_call, index); }
  tree declared_type(unsigned index) const {
    return index < m_types.size() ? m_types[index] : NULL_TREE;
  }
  std::vector<argument_role> format_roles() const;
  argument_role role_of(unsigned index) const;
  product result() const;
  std::optional<product> written_by(argument_role role, unsigned index) const;
  effect effect_of(argument_role role, unsigned index) const;
  void describe_argument(unsigned index);
  std::optional<unsigned> error_argument() const;
  std::optional<model::failure_result> failure_result() const;

  const gcall *m_call;
  const model::convention &m_rules;
  const std::vector<tree> m_types;
  const std::vector<argument_role> m_format_roles;
  outcome m_success, m_failure;
  bool m_failure_differs = false;
  contract m_contract;
};

contract_builder::contract_builder(const gcall *call, const model::convention &rules)
    : m_call(call), m_rules(rules), m_types(parameter_types(call)), m_format_roles(format_roles()),
      m_success(gimple_call_num_args(call)), m_failure(m_success) {}

// The format is the last string among the declared parameters.
std::vector<argument_role> contract_builder::format_roles() const {
  if (m_rules.format && m_types.size() <= gimple_call_num_args(m_call))
    for (size_t index = m_types.size(); index-- > 0;)
      if (is_string(m_types[index])) {
        const char *text = c_getstr(argument(index));
        return roles_in_format(text ? text : "", *m_rules.format);
      }
  return {};
}

argument_role contract_builder::role_of(unsigned index) const {
  tree type = declared_type(index);

  if (const auto given = m_rules.arguments.find(index); given != m_rules.arguments.end())
    return given->second;
  if (!type)
    return index - m_types.size() < m_format_roles.size()
               ? m_format_roles[index - m_types.size()]
               : m_rules.variadic.value_or(argument_role::escape);
  if (is_typed_pointer(type))
    return index == 0 ? argument_role::borrow : m_rules.others.value_or(argument_role::borrow);
  // `set_data (object, key, data, unref)`
  const bool has_destructor =
      index + 1 < gimple_call_num_args(m_call) && is_release_function(argument(index + 1));
  return has_destructor ? argument_role::steal : argument_role::escape;
}

product contract_builder::result() const {
  const result_role role = m_rules.result.value_or(result_role::unknown);
  if (role == result_role::null)
    return {result_role::unknown, range::zero()};
  if (role == result_role::floating)
    return {role, range::nonzero()};
  if (gimple_call_num_args(m_call) == 0)
    return {role, {}, no_operand};
  if (role != result_role::instance)
    return {role};
  if (TREE_CODE(argument(0)) == INTEGER_CST)
    return {result_role::owned};
  const bool floats = model::is_listed(model::ownership_list::floating_type_functions,
                                       function_behind(argument(0), true));
  return {floats ? result_role::floating : role};
}

std::optional<product> contract_builder::written_by(argument_role role, unsigned index) const {
  tree type = TREE_TYPE(argument(index));
  if (!is_pointer_to_pointer(type))
    return std::nullopt;
  switch (role) {
  case argument_role::out_by_type:
    if (model::points_to_listed(model::ownership_list::counted_types, TREE_TYPE(type)))
      return product{result_role::member};
    return std::nullopt;
  case argument_role::out_owned:
  case argument_role::replace:
    return product{result_role::owned};
  case argument_role::out_borrowed:
    return product{result_role::borrowed};
  case argument_role::out_interior:
    return product{result_role::interior};
  case argument_role::clear:
    return product{result_role::unknown, range::zero()};
  default:
    return std::nullopt;
  }
}

effect contract_builder::effect_of(argument_role role, unsigned index) const {
  effect it;
  tree type = declared_type(index);
  it.uses =
      is_dereferenced(m_call, index, type) ||
      (role != argument_role::escape && (index == 0 || (!type && !takes_printf_format(m_call))));
  it.scribbles =
      !is_typed_pointer(type) || !TYPE_READONLY(TREE_TYPE(type)) || role != argument_role::borrow;
  it.may_adopt = type && model::points_to_listed(model::ownership_list::floating_types, type);
  // What a call builds may be the keeper, rather than its first argument.
  it.keeper = result().is_reference() ? no_operand : argument_operand(0);
  switch (role) {
  case argument_role::escape:
    it.escapes = true;
    break;
  case argument_role::retain:
    it.change = 1;
    break;
  case argument_role::dismantle:
    // `free (array, TRUE)` frees the contents too.
    if (gimple_call_num_args(m_call) < 2 || !integer_onep(argument(1)))
      it.changes_items = container_change::take_items;
    [[fallthrough]];
  case argument_role::release:
    it.change = -1;
    it.uses = false;
    break;
  case argument_role::ref_sink:
    it.sinks = it.uses = true;
    break;
  case argument_role::sink:
    it.sinks = true;
    [[fallthrough]];
  case argument_role::steal:
  case argument_role::steal_on_success:
    it.change = -1;
    it.gives = true;
    [[fallthrough]];
  case argument_role::keep:
    it.keeps = it.uses = true;
    break;
  case argument_role::add_key:
  case argument_role::add_value:
    it.becomes = role == argument_role::add_key ? entry_keys : entry_values;
    break;
  case argument_role::remove_item:
    it.changes_items = container_change::remove_item;
    break;
  case argument_role::remove_all:
    it.changes_items = container_change::remove_all;
    break;
  case argument_role::share_items:
    it.changes_items = container_change::share_items;
    break;
  case argument_role::overwrite:
    it.changes_items = container_change::overwrite;
    break;
  default:
    break;
  }
  return it;
}

void contract_builder::describe_argument(unsigned index) {
  const argument_role role = role_of(index);
  if (role == argument_role::key_destructor || role == argument_role::value_destructor) {
    const entry_part part = role == argument_role::key_destructor ? entry_keys : entry_values;
    m_contract.releases_entries = m_contract.releases_entries.value_or(no_entries) |
                                  (function_behind(argument(index), false) ? part : no_entries);
  }
  if (!POINTER_TYPE_P(TREE_TYPE(argument(index))))
    return;
  const int operand = argument_operand(index);
  m_success.writes[index] = written_by(role, index);
  if (!m_success.writes[index])
    m_success.effects[operand] = effect_of(role, index);
  else if (role == argument_role::clear || role == argument_role::replace) {
    effect &old = m_success.effects[pointee_of(operand)];
    old.change = -1;
    old.keeps = old.gives = role == argument_role::replace;
  }
  const bool only_on_success = m_success.writes[index] || role == argument_role::steal_on_success;
  m_failure_differs |= only_on_success;
  if (!only_on_success)
    m_failure.effects[operand] = m_success.effects[operand];
}

// The argument through which the callee reports an error, unless it is null.
std::optional<unsigned> contract_builder::error_argument() const {
  for (size_t index = 0; index < std::min<size_t>(m_types.size(), gimple_call_num_args(m_call));
       index++)
    if (is_error_parameter(m_types[index]) && !integer_zerop(argument(index)))
      return index;
  return std::nullopt;
}

// How the call says that it failed, if that changes who owns what.
std::optional<model::failure_result> contract_builder::failure_result() const {
  if (m_rules.fails == model::failure_result::never)
    return std::nullopt;
  if (result().is_reference() && error_argument())
    return model::failure_result::zero;
  // Who ignores the result takes success for granted.
  if (!m_failure_differs || (!gimple_call_lhs(m_call) && !error_argument()))
    return std::nullopt;
  return m_rules.fails;
}

contract contract_builder::build() {
  m_contract.is_pure = m_rules.behaviour == model::call_behaviour::pure;
  m_contract.may_write_anywhere = false;
  if (m_rules.behaviour == model::call_behaviour::reports_misuse)
    return m_contract;
  for (unsigned index = 0; index < gimple_call_num_args(m_call); index++)
    describe_argument(index);
  m_success.result = result();
  if (m_rules.behaviour == model::call_behaviour::tests_failure) {
    m_success.result.values = range::nonzero();
    m_success.reveals_failure = true;
    m_failure.result.values = range::zero();
    m_contract.outcomes = {m_failure, m_success};
    return m_contract;
  }
  const std::optional<model::failure_result> fails = failure_result();
  if (!fails) {
    m_contract.outcomes = {m_success};
    return m_contract;
  }
  const bool by_zero = fails == model::failure_result::zero;
  m_failure.result.values = by_zero ? range::zero() : range::at_most(-1);
  // `next_file (enumerator, &error)` returns null at the end, and sets no error.
  if (m_failure_differs)
    m_success.result.values = by_zero ? range::nonzero() : range::at_least(0);
  if (const std::optional<unsigned> error = error_argument()) {
    m_success.effects[argument_operand(*error)] = m_failure.effects[argument_operand(*error)] = {};
    m_success.writes[*error] = product{result_role::unknown, range::zero()};
    m_failure.writes[*error] = product{result_role::unknown, range::nonzero()};
  }
  m_contract.outcomes = {m_success, m_failure};
  return m_contract;
}

} // namespace

bool is_error_parameter(tree type) {
  return POINTER_TYPE_P(type) &&
         model::points_to_listed(model::ownership_list::error_types, TREE_TYPE(type));
}

contract modelled_contract(const gcall *call, const model::convention &rules) {
  return contract_builder(call, rules).build();
}

contract unknown_contract(const gcall *call) {
  contract unknown;
  outcome &only = unknown.outcomes.emplace_back(gimple_call_num_args(call));
  unknown.is_pure = gimple_call_flags(call) & (ECF_CONST | ECF_PURE);
  unknown.may_write_anywhere = !unknown.is_pure && !gimple_call_builtin_p(call, BUILT_IN_NORMAL);
  const std::vector<tree> types = parameter_types(call);
  for (unsigned index = 0; index < gimple_call_num_args(call); index++) {
    tree type = index < types.size() ? types[index] : NULL_TREE;
    tree given = TREE_TYPE(gimple_call_arg(call, index));
    effect &it = only.effects[argument_operand(index)];
    it.uses = is_dereferenced(call, index, type);
    // `get (&p)` is done with the variable when it returns; `start (callback, &done)` may not be.
    it.scribbles = is_pointer_to_pointer(given) && is_typed_pointer(type);
    it.escapes = POINTER_TYPE_P(given) && !it.scribbles;
  }
  if (gimple_call_builtin_p(call, BUILT_IN_EXPECT))
    only.result.role = result_role::argument;
  else if (calls_constructor_field(call))
    only.result.role = result_role::owned;
  return unknown;
}

} // namespace rcopt::check
