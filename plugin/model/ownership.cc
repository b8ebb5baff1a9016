// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/ownership.h"

#include "model/counted.h"
#include "model/index.h"
#include "model/pattern.h"
#include "support/names.h"
#include "support/text.h"

#include <fnmatch.h>

namespace rcopt::model {
namespace {

constexpr int max_argument_position = 64;

// Each list spells the members of its enumeration, in order.
const std::vector<std::string> argument_roles = {"borrow",         "keep",
                                                 "escape",         "retain",
                                                 "release",        "dismantle",
                                                 "steal",          "steal-on-success",
                                                 "sink",           "ref-sink",
                                                 "add-key",        "add-value",
                                                 "key-destructor", "value-destructor",
                                                 "remove-item",    "remove-all",
                                                 "share-items",    "overwrite",
                                                 "clear",          "replace",
                                                 "out-owned",      "out-borrowed",
                                                 "out-interior",   "out-by-type"};
const std::vector<std::string> result_roles = {
    "unknown", "owned",   "shared",   "member",   "floating", "instance", "borrowed",
    "unowned", "element", "interior", "argument", "null",     "immortal"};
const std::vector<std::string> failure_results = {"zero", "negative", "never"};
const std::vector<std::string> behaviours = {"pure", "reports-misuse", "tests-failure"};
const std::vector<std::string> field_roles = {"items", "elements", "interior", "constructor"};
const std::vector<std::string> list_keys = {
    "types",      "floating-types",         "error-types", "callback-types", "callback-parameters",
    "singletons", "floating-type-functions"};

// What the rules of one section share.
struct library {
  std::vector<std::string> headers;
  std::map<std::string, format_tokens> formats;
  bool is_generated = false;
};

struct rule {
  const library *origin;
  // The record to which the result must point, if the rule asks for one.
  std::string returns;
  convention says;
};

std::deque<library> libraries;
function_table<rule> rules;
field_table<field_role> fields;
std::map<ownership_list, std::unordered_set<std::string>> lists;

template <class Choice>
Choice read_choice(const value &entry, const std::vector<std::string> &spellings) {
  return static_cast<Choice>(entry.one_of(spellings));
}

template <class Choice>
void read_optional(const table &row, const char *key, const std::vector<std::string> &spellings,
                   std::optional<Choice> &choice) {
  if (const std::optional<value> entry = row.find(key))
    choice = read_choice<Choice>(*entry, spellings);
}

unsigned read_position(const value &entry) {
  const std::string &key = entry.key();
  const bool is_number = key.size() <= 2 && key.find_first_not_of("0123456789") == key.npos;
  const int position = is_number ? atoi(key.c_str()) : 0;
  if (position < 1 || position > max_argument_position)
    entry.fail(format("'%s' is not the position of an argument, from 1 to %d", key.c_str(),
                      max_argument_position));
  return position - 1;
}

format_tokens read_format(const value &entry) {
  format_tokens tokens;
  for (const value &row : entry.items()) {
    const table parts = row.with_keys({"tokens", "takes"});
    std::vector<argument_role> roles;
    for (const value &role : parts.items("takes"))
      roles.push_back(read_choice<argument_role>(role, argument_roles));
    for (const value &token : parts.require("tokens").items()) {
      if (token.text().empty())
        token.fail("a token must not be empty");
      tokens[token.text()] = roles;
    }
  }
  return tokens;
}

convention read_convention(const table &row, const library &origin) {
  convention says;
  read_optional(row, "result", result_roles, says.result);
  read_optional(row, "others", argument_roles, says.others);
  read_optional(row, "variadic", argument_roles, says.variadic);
  read_optional(row, "fails", failure_results, says.fails);
  read_optional(row, "behaviour", behaviours, says.behaviour);
  if (const std::optional<value> arguments = row.find("arguments"))
    for (const value &entry : arguments->entries())
      says.arguments[read_position(entry)] = read_choice<argument_role>(entry, argument_roles);
  if (const std::optional<value> name = row.find("format")) {
    const auto found = origin.formats.find(name->text());
    if (found == origin.formats.end())
      name->fail(format("[ownership.formats] has no '%s'", name->text().c_str()));
    says.format = &found->second;
  }
  return says;
}

void read_rule(const value &entry, const library &origin) {
  const table row = entry.with_keys({"functions", "returns", "result", "arguments", "others",
                                     "variadic", "format", "fails", "behaviour"});
  const std::optional<value> returns = row.find("returns");
  rule parsed = {&origin, returns ? returns->text() : "", read_convention(row, origin)};
  for (const value &name : row.require("functions").items()) {
    parsed.says.is_named = name.text().find('*') == std::string::npos;
    rules.add(name, parsed);
  }
}

// Whether the tag of the record that TYPE points to passes TEST, with or without one underscore.
template <class Test> bool pointee_name_is(tree type, Test test) {
  if (!POINTER_TYPE_P(type) || !RECORD_OR_UNION_TYPE_P(TREE_TYPE(type)))
    return false;
  const std::string tag = record_name(TREE_TYPE(type));
  return test(tag) || (starts_with(tag, "_") && test(tag.substr(1)));
}

// A user's `json_load_settings` matches "json_load*", but is not declared in the library's header.
bool applies_to(const rule &candidate, tree fndecl) {
  const std::vector<std::string> &headers = candidate.origin->headers;
  const char *file = DECL_SOURCE_FILE(fndecl);
  const auto declares = [&](const std::string &header) {
    return file && (header == file || fnmatch(("*/" + header).c_str(), file, 0) == 0);
  };
  if (!headers.empty() && std::none_of(headers.begin(), headers.end(), declares))
    return false;
  return candidate.returns.empty() ||
         pointee_name_is(TREE_TYPE(TREE_TYPE(fndecl)),
                         [&](const std::string &tag) { return tag == candidate.returns; });
}

void fill_gaps(convention &known, const convention &more) {
  const auto fill = [](auto &property, const auto &other) {
    if (!property)
      property = other;
  };
  fill(known.result, more.result);
  fill(known.others, more.others);
  fill(known.variadic, more.variadic);
  fill(known.fails, more.fails);
  fill(known.behaviour, more.behaviour);
  fill(known.format, more.format);
  fill(known.is_named, more.is_named);
  known.arguments.insert(more.arguments.begin(), more.arguments.end());
}

// What the [[counted]] sections say of FNDECL.
convention counting_convention(tree fndecl) {
  convention says;
  for (const count_function *role : count_functions_of(fndecl)) {
    if (role->operation == count_operation::decrement || role->family->only_on_count)
      continue;
    const bool retains = role->operation == count_operation::retain;
    says.is_named = true;
    says.arguments[0] = retains ? argument_role::retain : argument_role::release;
    if (retains && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(fndecl))))
      says.result = result_role::argument;
  }
  return says;
}

// The primitives of a library that no rule mentions stay unknown: its handles manage them.
std::optional<convention> combine_rules(tree fndecl) {
  std::vector<const rule *> matches = rules.find_all(fndecl);
  std::stable_partition(matches.begin(), matches.end(),
                        [](const rule *match) { return !match->origin->is_generated; });
  std::optional<convention> combined;
  for (const rule *match : matches)
    if (applies_to(*match, fndecl))
      fill_gaps(combined ? *combined : combined.emplace(counting_convention(fndecl)), match->says);
  return combined;
}

} // namespace

void read_ownership(const value &section) {
  std::vector<std::string> keys = {"headers", "generated", "formats", "fields", "rule"};
  keys.insert(keys.end(), list_keys.begin(), list_keys.end());
  const table whole = section.with_keys(keys);

  library &origin = libraries.emplace_back();
  origin.is_generated = whole.flag("generated");
  for (const value &header : whole.items("headers"))
    origin.headers.push_back(header.text());
  for (size_t list = 0; list < list_keys.size(); list++)
    for (const value &entry : whole.items(list_keys[list]))
      for (const std::string &name : expand_alternatives(entry))
        lists[static_cast<ownership_list>(list)].insert(name);
  if (const std::optional<value> formats = whole.find("formats"))
    for (const value &entry : formats->entries())
      origin.formats[entry.key()] = read_format(entry);
  for (const value &entry : whole.items("fields")) {
    const table row = entry.with_keys({"names", "hold"});
    fields.add(row.require("names"), read_choice<field_role>(row.require("hold"), field_roles));
  }
  for (const value &entry : whole.items("rule"))
    read_rule(entry, origin);
}

const convention *convention_of(tree fndecl) {
  static std::unordered_map<unsigned, std::optional<convention>> cache;
  if (!fndecl)
    return nullptr;
  auto [entry, is_new] = cache.try_emplace(DECL_UID(fndecl));
  if (is_new)
    entry->second = combine_rules(fndecl);
  return entry->second ? &*entry->second : nullptr;
}

std::optional<field_role> role_of_field(tree field) {
  const field_role *role = fields.find(field);
  return role ? std::optional(*role) : std::nullopt;
}

bool is_listed(ownership_list list, tree decl) {
  return decl && DECL_NAME(decl) && lists[list].count(IDENTIFIER_POINTER(DECL_NAME(decl)));
}

bool points_to_listed(ownership_list list, tree type) {
  return pointee_name_is(type, [&](const std::string &tag) { return lists[list].count(tag) > 0; });
}

} // namespace rcopt::model
