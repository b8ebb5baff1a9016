// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/cow.h"

#include "model/index.h"

namespace rcopt::model {
namespace {

std::deque<cow_family> cow_families;
function_table<const cow_family *> check_functions;
function_table<const cow_family *> isolated_methods;
function_table<const cow_family *> accessor_functions;
function_table<const cow_family *> observer_functions;
field_table<const cow_family *> movable_counts;
field_table<cow_field> container_fields;
bool plain_counts_seen = false;

const std::pair<const char *, cow_role> cow_field_keys[] = {{"handle", cow_handle},
                                                            {"header", cow_header},
                                                            {"count", cow_count},
                                                            {"elements", cow_elements},
                                                            {"tables", cow_table}};

void read_move(const value &section, cow_family &family) {
  const table keys = section.with_keys({"count", "observers", "moved_from_count"});
  movable_counts.add(keys.require("count"), &family);
  observer_functions.add(keys.require("observers"), &family);
  if (const auto count = keys.find("moved_from_count"))
    family.moved_from_count = count->integer();
}

} // namespace

void read_cow(const value &section) {
  const table keys = section.with_keys({"checks", "count", "unique", "handle", "header", "elements",
                                        "tables", "classes", "isolated", "accessors", "move"});
  cow_family &family = cow_families.emplace_back();
  if (const auto unique = keys.find("unique"))
    family.unique = unique->integer();
  for (const value &name : keys.items("classes"))
    family.classes.insert(name.text());
  if (const auto checks = keys.find("checks"))
    check_functions.add(*checks, &family);
  if (const auto methods = keys.find("isolated"))
    isolated_methods.add(*methods, &family);
  if (const auto accessors = keys.find("accessors"))
    accessor_functions.add(*accessors, &family);
  if (const auto move = keys.find("move"))
    read_move(*move, family);
  for (const auto &[key, role] : cow_field_keys)
    if (const auto names = keys.find(key))
      container_fields.add(*names, {&family, role});
  plain_counts_seen |= keys.find("count").has_value();
}

const cow_family *family_checked_by(tree fndecl) {
  const auto *row = check_functions.find(fndecl);
  return row ? *row : nullptr;
}

bool is_isolated_method(tree fndecl) {
  return isolated_methods.find(fndecl);
}

bool is_cow_accessor(tree fndecl) {
  return accessor_functions.find(fndecl);
}

bool is_cow_observer(tree fndecl) {
  return observer_functions.find(fndecl);
}

const cow_family *movable_by(tree field) {
  const auto *row = movable_counts.find(field);
  return row ? *row : nullptr;
}

cow_field cow_field_of(tree field) {
  cow_field result;
  // One version of a library may have a pointer where another has a struct of the same name.
  if (!RECORD_OR_UNION_TYPE_P(TREE_TYPE(field)))
    for (const cow_field *row : container_fields.find_all(field))
      result = {row->family, result.roles | row->roles, field};
  return result;
}

bool has_plain_cow_counts() {
  return plain_counts_seen;
}

} // namespace rcopt::model
