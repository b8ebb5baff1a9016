// SPDX-License-Identifier: GPL-3.0-or-later
// Names of functions and types, found in ways that also work in lto1.
#pragma once

#include "support/gcc.h"

namespace rcopt {

struct function_names {
  // Qualified, without template arguments, ABI tags or clone suffixes: "ns::Vec::at".
  std::string plain;
  // With the template arguments: "ns::Vec<int>::at".
  std::string templated;
  // The parameter types as the demangler spells them, if the symbol is mangled.
  std::optional<std::vector<std::string>> parameters;
};

const function_names &names_of(tree fndecl);

// The symbol of FNDECL without the suffix of a clone.
std::string_view symbol_of(tree fndecl);

// NAME without what stands between angle brackets, other than in the name of an operator.
std::string without_template_arguments(std::string_view name);

// The unqualified tag of the struct or union TYPE, else its typedef name, else nothing.
std::string record_name(tree type);

// The same with its namespaces and classes, which lto1 no longer knows.
std::string qualified_record_name(tree type);

// A declaration, SSA name or expression as a user would recognise it in a message.
std::string describe(tree expression);

// The callee of CALL as "name()", or "an indirect call".
std::string describe_callee(const gcall *call);

} // namespace rcopt
