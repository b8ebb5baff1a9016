// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/pattern.h"

#include "support/names.h"
#include "support/text.h"

#include <fnmatch.h>

namespace rcopt::model {
namespace {

constexpr size_t max_alternatives = 4096;
constexpr const char *constructor_key = "__ct";
constexpr const char *destructor_key = "__dt";
constexpr const char *operator_key = "operator";

void expand_into(const std::string &text, const value &entry, std::vector<std::string> &list) {
  const size_t close = text.find('}');
  const size_t open = text.rfind('{', close);
  if (list.size() >= max_alternatives)
    entry.fail(format("a name may have at most %zu alternatives", max_alternatives));
  if (open == std::string::npos && close == std::string::npos)
    return list.push_back(text);
  if (open == std::string::npos || close == std::string::npos)
    entry.fail(format("unbalanced braces in '%s'", entry.text().c_str()));
  for (const std::string &choice : split_list(text.substr(open + 1, close - open - 1)))
    expand_into(text.substr(0, open) + choice + text.substr(close + 1), entry, list);
}

std::string without_spaces(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  return text;
}

// The last part of the qualified NAME, and the part before it.
std::pair<std::string, std::string> scope_and_member(const std::string &name) {
  const size_t split = name.rfind("::", name.find("operator "));
  if (split == std::string::npos)
    return {"", name};
  const std::string scope = name.substr(0, split);
  const size_t outer = scope.rfind("::");
  return {outer == std::string::npos ? scope : scope.substr(outer + 2), name.substr(split + 2)};
}

bool is_operator(std::string_view member) {
  const size_t length = strlen(operator_key);
  return starts_with(member, operator_key) && member.size() > length && !ISIDNUM(member[length]);
}

// NAME as a pattern for fnmatch. Operators stay literal, and a template argument of one capital
// letter stands for any.
std::string to_glob(const std::string &name) {
  std::string glob;
  for (size_t i = 0; i < name.size(); i++) {
    const bool is_placeholder = ISUPPER(name[i]) && i > 0 && strchr("<,", name[i - 1]) &&
                                i + 1 < name.size() && strchr(",>", name[i + 1]);
    if (strchr("[?\\", name[i]) || (name[i] == '*' && ends_with(glob, operator_key)))
      glob += '\\';
    glob += is_placeholder ? '*' : name[i];
  }
  return glob;
}

std::string longest_literal(const std::string &text) {
  std::string longest;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('*', start), text.size());
    if (end - start > longest.size())
      longest = text.substr(start, end - start);
    start = end + 1;
  }
  return longest;
}

bool c_parameter_matches(const std::string &wanted, tree type) {
  if (POINTER_TYPE_P(type))
    return wanted == "ptr" || (RECORD_OR_UNION_TYPE_P(TREE_TYPE(type)) &&
                               wanted == record_name(TREE_TYPE(type)) + "*");
  if (INTEGRAL_TYPE_P(type))
    return wanted == "int";
  return wanted == (SCALAR_FLOAT_TYPE_P(type) ? "float" : "struct");
}

template <class Given, class Predicate>
bool lists_match(const std::vector<std::string> &wanted, const std::vector<Given> &given,
                 Predicate matches) {
  for (size_t i = 0; i < wanted.size(); i++) {
    if (wanted[i] == "...")
      return true;
    if (i >= given.size() || (wanted[i] != "_" && !matches(wanted[i], given[i])))
      return false;
  }
  return wanted.size() == given.size();
}

std::vector<tree> parameter_types(tree fndecl) {
  std::vector<tree> types;
  for (tree link = TYPE_ARG_TYPES(TREE_TYPE(fndecl)); link && !VOID_TYPE_P(TREE_VALUE(link));
       link = TREE_CHAIN(link))
    types.push_back(TREE_VALUE(link));
  return types;
}

// Where the parameter list of TEXT opens, passing over the name of the call operator.
size_t parameter_list_start(const std::string &text) {
  const size_t open = text.find('(');
  if (open != std::string::npos && ends_with(text.substr(0, open), operator_key))
    return text.find('(', open + 1);
  return open;
}

// Whether a class or namespace that matches GLOB encloses RECORD.
bool lies_within(tree record, const std::string &glob) {
  for (tree scope = TYPE_CONTEXT(record); scope && (TYPE_P(scope) || DECL_P(scope));
       scope = get_containing_scope(scope)) {
    const std::string name = TYPE_P(scope)      ? record_name(scope)
                             : DECL_NAME(scope) ? IDENTIFIER_POINTER(DECL_NAME(scope))
                                                : "";
    if (fnmatch(glob.c_str(), name.c_str(), 0) == 0)
      return true;
  }
  return false;
}

} // namespace

std::vector<std::string> expand_alternatives(const value &entry) {
  std::vector<std::string> list;
  expand_into(entry.text(), entry, list);
  return list;
}

std::string index_key(tree fndecl) {
  const std::string_view symbol = symbol_of(fndecl);
  if (!starts_with(symbol, "_Z") || !DECL_NAME(fndecl))
    return std::string(symbol);
  const std::string_view name = IDENTIFIER_POINTER(DECL_NAME(fndecl));
  for (const char *special : {constructor_key, destructor_key})
    if (starts_with(name, special))
      return special;
  if (is_operator(name) || starts_with(name, "__conv_op"))
    return operator_key;
  return std::string(name.substr(0, name.find_first_of(".<")));
}

function_pattern::function_pattern(const std::string &text, const value &entry) {
  const size_t open = parameter_list_start(text);
  const std::string name = text.substr(0, open);
  if (name.empty() || (open != std::string::npos && text.back() != ')'))
    entry.fail(format("'%s' is not the name of a function", text.c_str()));
  if (open != std::string::npos)
    m_parameters = split_list(text.substr(open + 1, text.size() - open - 2));
  m_needs_c_linkage = entry.origin().bundled && !m_parameters &&
                      name.find("::") == std::string::npos && !is_operator(name);
  // Most names are those of C functions, and every compilation reads them all.
  if (std::all_of(name.begin(), name.end(), [](char letter) { return ISIDNUM(letter); })) {
    m_key = m_glob = name;
    return;
  }
  const std::string plain = without_template_arguments(name);
  m_has_template_arguments = plain != name;
  m_glob = to_glob(without_spaces(name));

  const auto [scope, member] = scope_and_member(plain);
  if (is_operator(member))
    m_key = operator_key;
  else if (member.find('*') != std::string::npos)
    m_literal = longest_literal(member);
  else if (member == scope)
    m_key = constructor_key;
  else
    m_key = starts_with(member, "~") ? destructor_key : member;
  // The mangling abbreviates "std".
  if (scope != "std" && longest_literal(scope).size() > m_literal.size())
    m_literal = longest_literal(scope);
}

bool function_pattern::may_match(tree fndecl) const {
  if (m_needs_c_linkage && TREE_PUBLIC(fndecl) && starts_with(symbol_of(fndecl), "_Z"))
    return false;
  return symbol_of(fndecl).find(m_literal) != std::string_view::npos;
}

bool function_pattern::parameters_match(tree fndecl) const {
  const auto &spelt = names_of(fndecl).parameters;
  const auto same_spelling = [](const std::string &wanted, const std::string &given) {
    return without_spaces(wanted) == without_spaces(given);
  };
  if (spelt && lists_match(*m_parameters, *spelt, same_spelling))
    return true;
  // The static inline functions of a C header are mangled when C++ includes it.
  return !(spelt && TREE_PUBLIC(fndecl)) &&
         lists_match(*m_parameters, parameter_types(fndecl), c_parameter_matches);
}

function_pattern::fit function_pattern::match(tree fndecl) const {
  if (!may_match(fndecl))
    return fit::none;
  const function_names &names = names_of(fndecl);
  const std::string name = without_spaces(m_has_template_arguments ? names.templated : names.plain);
  if (fnmatch(m_glob.c_str(), name.c_str(), 0) != 0)
    return fit::none;
  if (!m_parameters || parameters_match(fndecl))
    return fit::exact;
  // Another overload, a clone, a declaration that the plugin made, or a chance match of a wildcard
  // says nothing about the model.
  const bool is_clone = DECL_ORIGIN(fndecl) != fndecl;
  return names.parameters || is_clone || DECL_ARTIFICIAL(fndecl) || !m_key ? fit::none
                                                                           : fit::wrong_signature;
}

field_pattern::field_pattern(const std::string &text, const value &entry) {
  const std::string plain = without_template_arguments(text);
  std::tie(m_record, m_field) = scope_and_member(plain);
  m_scope = scope_and_member(plain.substr(0, plain.rfind("::"))).first;
  if (m_record.empty() || m_field.empty())
    entry.fail(format("'%s' is not the name of a field; write 'Record::field'", text.c_str()));
}

bool field_pattern::match(tree field) const {
  return fnmatch(m_record.c_str(), record_name(DECL_CONTEXT(field)).c_str(), 0) == 0 &&
         (m_scope.empty() || lies_within(DECL_CONTEXT(field), m_scope));
}

} // namespace rcopt::model
