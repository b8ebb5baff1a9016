// SPDX-License-Identifier: GPL-3.0-or-later
// The [ownership] section: who owns the arguments and results of a library's functions.
// Only the checker reads it. docs/warnings.md defines each key and role.
#pragma once

#include "model/document.h"

namespace rcopt::model {

enum class argument_role {
  borrow,
  keep,
  escape,
  retain,
  release,
  dismantle,
  steal,
  steal_on_success,
  sink,
  ref_sink,
  add_key,
  add_value,
  key_destructor,
  value_destructor,
  remove_item,
  remove_all,
  share_items,
  overwrite,
  clear,
  replace,
  out_owned,
  out_borrowed,
  out_interior,
  out_by_type,
};

enum class result_role {
  unknown,
  owned,
  shared,
  member,
  floating,
  instance,
  borrowed,
  unowned,
  element,
  interior,
  argument,
  null,
  immortal,
};

// The result by which a function says that it failed.
enum class failure_result { zero, negative, never };

enum class call_behaviour { pure, reports_misuse, tests_failure };

enum class field_role { items, elements, interior, constructor };

// For each token of a format string, the roles of the arguments that it takes.
using format_tokens = std::map<std::string, std::vector<argument_role>>;

struct convention {
  std::optional<result_role> result;
  // By position, from 0.
  std::map<unsigned, argument_role> arguments;
  // For the parameters after the first that `arguments` leaves out, and for those of `...`.
  std::optional<argument_role> others, variadic;
  std::optional<failure_result> fails;
  std::optional<call_behaviour> behaviour;
  const format_tokens *format = nullptr;
  // Whether a rule names the function without a wildcard.
  bool is_named = false;

  bool treats_first_as(argument_role role) const {
    return arguments.count(0) && arguments.at(0) == role;
  }
};

// The top-level keys that list names.
enum class ownership_list {
  counted_types,
  floating_types,
  error_types,
  callback_types,
  callback_parameters,
  singletons,
  floating_type_functions,
};

void read_ownership(const value &section);

// What the rules say about FNDECL, or null if none matches it.
const convention *convention_of(tree fndecl);
std::optional<field_role> role_of_field(tree field);

// Whether DECL's name is in LIST.
bool is_listed(ownership_list list, tree decl);
// Whether TYPE is a pointer to a record in LIST.
bool points_to_listed(ownership_list list, tree type);

} // namespace rcopt::model
