// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/counted.h"

#include "model/index.h"
#include "model/pattern.h"
#include "support/names.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

std::deque<counted_family> families;
function_table<count_function> count_functions;
function_table<bool> free_functions;
field_table<const counted_family *> count_fields;
field_table<bool> owning_fields;
function_table<const counted_family *> count_revealers;
std::unordered_map<unsigned, const counted_family *> revealed_counts;
function_table<atomic_method> atomic_methods;
std::multimap<std::string, std::pair<const counted_family *, const source *>> handle_types;

std::optional<expression> read_optional(const table &entry, const std::string &key,
                                        std::optional<scalar> type) {
  const std::optional<value> text = entry.find(key);
  if (!text)
    return std::nullopt;
  expression result = read_expression(*text, {{"p", scalar::ptr}}, type);
  if (!type && !is_integer(result.type))
    text->fail(format("'%s' must be an integer expression", key.c_str()));
  return result;
}

void check_complete(const table &entry, const counted_family &family) {
  const bool has_functions =
      entry.find("retain") && (entry.find("release") || entry.find("decrement"));
  if (!has_functions && !family.counts_inline)
    entry.fail("a counted type needs 'retain' and 'release' or 'decrement', or 'count' and 'free'");
  if ((entry.find("free") || family.only_on_count) && !entry.find("count"))
    entry.fail("the key 'count' is missing");
  if (family.starts_at_zero && !family.value && !family.counts_inline)
    entry.fail("'starts_at_zero' needs the key 'value'");
}

counted_family read_family(const table &entry) {
  counted_family family;
  family.index = families.size();
  family.name = entry.find("name") ? entry.require("name").text() : "counted";
  if (const std::optional<value> shows = entry.find("shows"))
    family.shows = static_cast<count_visibility>(shows->one_of({"exact", "sharing", "nothing"}));
  family.only_on_count = entry.flag("only_on_count");
  family.counts_inline = entry.find("free") || entry.find("count_incremented_by");
  if (const std::optional<value> first = entry.find("first_member"))
    family.first_member = first->text();
  family.starts_at_zero = entry.flag("starts_at_zero");
  family.has_handles = entry.find("handles").has_value();
  family.cheap = entry.flag("cheap");
  family.value = read_optional(entry, "value", std::nullopt);
  family.fails_if = read_optional(entry, "fails_if", scalar::boolean);
  family.notifies_if = read_optional(entry, "notifies_if", scalar::boolean);
  check_complete(entry, family);
  return family;
}

bool starts_with_member(tree record, const std::string &type_name) {
  tree first = first_field(record);
  return RECORD_OR_UNION_TYPE_P(TREE_TYPE(first)) && record_name(TREE_TYPE(first)) == type_name;
}

bool is_handle_of(tree type, const counted_family *family) {
  if (TREE_CODE(type) != RECORD_TYPE)
    return false;
  const auto [first, last] = handle_types.equal_range(qualified_record_name(type));
  return std::any_of(first, last, [family](const auto &entry) {
    return (!family || entry.second.first == family) && entry.second.second->is_on();
  });
}

} // namespace

void read_counted(const value &section) {
  const table entry =
      section.with_keys({"name", "retain", "release", "decrement", "count", "free", "only_on_count",
                         "first_member", "shows", "cheap", "value", "starts_at_zero", "fails_if",
                         "notifies_if", "handles", "owners", "count_incremented_by"});
  const counted_family *family = &families.emplace_back(read_family(entry));
  for (const auto &[key, operation] : {std::pair("retain", count_operation::retain),
                                       std::pair("release", count_operation::release),
                                       std::pair("decrement", count_operation::decrement)})
    for (const value &name : entry.items(key))
      count_functions.add(name, {family, operation});
  for (const value &name : entry.items("count"))
    count_fields.add(name, family);
  for (const value &name : entry.items("count_incremented_by"))
    count_revealers.add(name, family);
  for (const value &name : entry.items("free"))
    free_functions.add(name, true);
  for (const value &name : entry.items("owners"))
    owning_fields.add(name, true);
  for (const value &names : entry.items("handles"))
    for (const std::string &name : expand_alternatives(names))
      handle_types.emplace(name, std::pair(family, &section.origin()));
}

void read_atomic_methods(const value &section) {
  const std::map<std::string, atomic_method> meanings = {{"fetch_add", {1, false, true}},
                                                         {"fetch_sub", {-1, false, true}},
                                                         {"increment", {1, false, false}},
                                                         {"pre_decrement", {-1, true, false}},
                                                         {"post_decrement", {-1, false, false}}};
  std::vector<std::string> keys;
  for (const auto &[key, meaning] : meanings)
    keys.push_back(key);
  const table entry = section.with_keys(keys);
  for (const auto &[key, meaning] : meanings)
    for (const value &name : entry.items(key))
      atomic_methods.add(name, meaning);
}

const atomic_method *atomic_method_of(tree fndecl) {
  return atomic_methods.find(fndecl);
}

const counted_family *family_revealed_by(tree fndecl) {
  const counted_family *const *family = count_revealers.find(fndecl);
  return family ? *family : nullptr;
}

void add_revealed_count(tree field, const counted_family *family) {
  revealed_counts.emplace(DECL_UID(field), family);
}

std::vector<const count_function *> count_functions_of(tree fndecl) {
  return count_functions.find_all(fndecl);
}

const counted_family *family_counted_in(tree field) {
  for (const counted_family *const *family : count_fields.find_all(field))
    if ((*family)->first_member.empty() ||
        starts_with_member(DECL_CONTEXT(field), (*family)->first_member))
      return *family;
  const auto revealed = field ? revealed_counts.find(DECL_UID(field)) : revealed_counts.end();
  return revealed == revealed_counts.end() ? nullptr : revealed->second;
}

bool is_free_function(tree fndecl) {
  return free_functions.find(fndecl);
}

bool is_owning_field(tree field) {
  return owning_fields.find(field);
}

bool is_handle_type(tree type) {
  return is_handle_of(type, nullptr);
}

bool holds_handle(tree type, const counted_family *family) {
  static std::map<std::pair<unsigned, const counted_family *>, bool> cache;
  if (TREE_CODE(type) != RECORD_TYPE)
    return false;
  if (const auto known = cache.find({TYPE_UID(type), family}); known != cache.end())
    return known->second;
  bool holds = is_handle_of(type, family);
  for (tree field = TYPE_FIELDS(type); field && !holds; field = DECL_CHAIN(field))
    holds = TREE_CODE(field) == FIELD_DECL && holds_handle(TREE_TYPE(field), family);
  return cache[{TYPE_UID(type), family}] = holds;
}

} // namespace rcopt::model
