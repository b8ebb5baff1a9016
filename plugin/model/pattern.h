// SPDX-License-Identifier: GPL-3.0-or-later
// The notation in which models name functions and fields.
//
//   ns::Vec::at                any instance and any overload
//   ns::Vec<int>::at           one instance; `Vec<T>` or `Vec<*>` stands for any
//   *_unref, list_{get,size}   wildcards and alternatives
//   ns::find(char const*, _)   one overload, as the demangler spells it; `_` is any one parameter
//   list_get(List*, int, ...)  a C function: `ptr`, `TAG*`, `int`, `float` or `struct`
//   Vec::m_data                a field of a record
#pragma once

#include "model/document.h"

namespace rcopt::model {

// The strings that the alternatives in ENTRY stand for.
std::vector<std::string> expand_alternatives(const value &entry);

class function_pattern {
public:
  enum class fit { none, exact, wrong_signature };

  // ENTRY is only for errors.
  function_pattern(const std::string &text, const value &entry);

  fit match(tree fndecl) const;
  // The `index_key` of every function that can match, unless a wildcard stands in it.
  const std::optional<std::string> &key() const { return m_key; }

private:
  bool may_match(tree fndecl) const;
  bool parameters_match(tree fndecl) const;

  std::string m_glob;
  // A bundled name without scope or parameters is that of a C function, not of its C++ overloads.
  bool m_needs_c_linkage = false;
  bool m_has_template_arguments = false;
  std::optional<std::vector<std::string>> m_parameters;
  std::optional<std::string> m_key;
  // A piece of the name that appears unchanged in the symbol.
  std::string m_literal;
};

// The last part of FNDECL's name, found without demangling.
std::string index_key(tree fndecl);

class field_pattern {
public:
  field_pattern(const std::string &text, const value &entry);

  bool match(tree field) const;
  const std::string &key() const { return m_field; }

private:
  // A class or namespace around the record, if the pattern names one.
  std::string m_scope;
  std::string m_record;
  std::string m_field;
};

} // namespace rcopt::model
