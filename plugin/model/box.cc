// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/box.h"

#include "support/text.h"

namespace rcopt::model {
namespace {

// How many signatures the alternatives in one `takes` may stand for.
constexpr size_t max_signatures = 256;

using signature = std::vector<box_parameter>;

std::deque<box_family> box_families;
std::deque<allocator> allocators;
function_table<box_operation> box_operations;
function_table<const allocator *> allocating_functions, freeing_functions;

const scope box_pointer = {{"p", scalar::ptr}};

std::string text_or_nothing(const table &entry, const std::string &key) {
  const std::optional<value> found = entry.find(key);
  return found ? found->text() : "";
}

on_exhaustion read_failure(const table &entry) {
  const std::optional<value> choice = entry.find("out_of_memory");
  return choice ? on_exhaustion(choice->one_of({"abort", "null", "throw"})) : on_exhaustion::aborts;
}

guard read_guard(const table &entry, const std::string &key, const scope &variables) {
  guard conditions;
  for (const value &condition : entry.items(key))
    conditions.push_back(read_expression(condition, variables, scalar::boolean));
  return conditions;
}

expression read_place(const std::string &text, const value &entry, const scope &variables) {
  const expression place = read_expression(text, entry, variables);
  if (place.shape != expression::form::load)
    entry.fail(format("'%s' is not a place; write 'load<TYPE>(ADDRESS)'", text.c_str()));
  return place;
}

std::vector<value> entries_under(const table &entry, const std::string &key) {
  const std::optional<value> found = entry.find(key);
  return found ? found->entries() : std::vector<value>();
}

std::vector<assignment> read_assignments(const table &entry, const std::string &key,
                                         const scope &in_places, const scope &in_contents) {
  std::vector<assignment> list;
  for (const value &item : entries_under(entry, key)) {
    const expression place = read_place(item.key(), item, in_places);
    list.push_back({place, read_expression(item, in_contents, place.type)});
  }
  return list;
}

const box_kind *find_kind(const box_family &family, const std::string &name) {
  for (const box_kind &kind : family.kinds)
    if (kind.name == name)
      return &kind;
  return nullptr;
}

// The constructor and the getters of KIND are operations like any other.
void add_implied_operations(const box_kind &kind, const table &entry) {
  const scope payload = {{"value", kind.payload}};
  if (const std::optional<value> make = entry.find("make")) {
    const scope argument = {{"value", kind.make_parameter}};
    box_operation constructor = {kind.family};
    if (!kind.is_singleton)
      constructor.parameters = {{"value", nullptr, kind.make_parameter}};
    constructor.when = read_guard(entry, "make_when", argument);
    constructor.makes = &kind;
    constructor.payload = read_expression(
        kind.is_singleton ? "true" : name_of(kind.payload) + "(value)", *make, argument);
    box_operations.add(*make, constructor);
  }
  if (const std::optional<value> getters = entry.find("get")) {
    box_operation getter = {kind.family, {{"value", &kind, kind.payload}}};
    getter.result = read_expression("value", *getters, payload);
    box_operations.add(*getters, getter);
  }
}

void read_kind(const value &item, box_family &family) {
  const table entry = item.with_keys({"payload", "make", "make_takes", "make_when", "get", "shared",
                                      "address", "tag", "fields", "layout", "test", "read"});
  if (scalar_named(item.key()))
    item.fail(format("'%s' is the name of a type, so it cannot name a kind", item.key().c_str()));
  const std::optional<value> type = entry.find("payload");
  box_kind &kind =
      family.kinds.emplace_back(box_kind{&family, unsigned(family.kinds.size()), item.key(),
                                         type ? read_scalar(*type) : scalar::boolean});
  kind.is_singleton = !type;
  const scope payload = {{"value", kind.payload}};
  if (!family.is_struct())
    kind.make = entry.require("make").text();
  kind.make_parameter =
      entry.find("make_takes") ? read_scalar(entry.require("make_takes")) : kind.payload;
  if (const std::optional<value> shared = entry.find("shared")) {
    if (!family.count)
      shared->fail("'shared' needs the box's 'count'");
    kind.shared = read_expression(*shared, payload, scalar::boolean);
  }
  if (const std::optional<value> address = entry.find("address"))
    kind.address = read_expression(*address, payload, scalar::ptr);
  if (const std::optional<value> tag = entry.find("tag"))
    kind.tag = read_expression(*tag, {});
  kind.fields = read_assignments(entry, "fields", box_pointer, payload);
  for (const value &word : entry.items("layout"))
    kind.layout.push_back(read_expression(word, payload));
  if ((!kind.layout.empty() || entry.find("make")) && kind.layout.size() != family.words.size())
    entry.fail("'layout' needs one expression for each of the box's 'words'");
  kind.test = read_guard(entry, "test", box_pointer);
  for (const value &way : entry.items("read")) {
    const table reading = way.with_keys({"when", "value"});
    kind.readings.push_back({read_guard(reading, "when", box_pointer),
                             read_expression(reading.require("value"), box_pointer, kind.payload)});
  }
  add_implied_operations(kind, entry);
}

// The parameters that "name: type|type" stands for.
signature read_parameter(const std::string &text, const value &entry, const box_family &family) {
  if (text == "_")
    return {box_parameter()};
  const size_t colon = text.find(':');
  if (colon == std::string::npos)
    entry.fail(format("'%s' is not a parameter; write 'name: type' or '_'", text.c_str()));
  std::string types = text.substr(colon + 1);
  std::replace(types.begin(), types.end(), '|', ',');
  signature choices;
  for (const std::string &type : split_list(types)) {
    const box_kind *kind = find_kind(family, type);
    if (!kind && !scalar_named(type))
      entry.fail(format("'%s' is neither a type nor a kind of this box", type.c_str()));
    choices.push_back({text.substr(0, colon), kind, kind ? kind->payload : *scalar_named(type)});
  }
  return choices;
}

std::vector<signature> read_signatures(const value &entry, const box_family &family) {
  std::vector<signature> prefixes(1);
  for (const std::string &text : split_list(entry.text())) {
    std::vector<signature> longer;
    for (const signature &prefix : prefixes)
      for (const box_parameter &choice : read_parameter(text, entry, family))
        longer.emplace_back(prefix).push_back(choice);
    if (longer.size() > max_signatures)
      entry.fail(format("'takes' may stand for at most %zu signatures", max_signatures));
    prefixes = std::move(longer);
  }
  return prefixes;
}

// The position of the parameter NAME, which stands at ENTRY and must be a box.
unsigned box_position(const std::string &name, const value &entry, const box_operation &operation) {
  for (unsigned i = 0; i < operation.parameters.size(); i++) {
    if (operation.parameters[i].name == name && operation.parameters[i].kind)
      return i;
  }
  entry.fail(format("'%s' is not a parameter that is a box", name.c_str()));
}

scope scope_of(const box_operation &operation) {
  scope variables;
  const std::optional<unsigned> first = operation.first_box();
  const box_kind *kind = first ? operation.parameters[*first].kind : nullptr;
  if (operation.family->is_struct())
    variables[result_name] = scalar::ptr;
  // The count is known only of a box that was never allocated.
  else if (kind && kind->readings.empty())
    variables = {{"count", scalar::i32}, {"floating", scalar::boolean}};
  if (kind && kind->tag)
    variables["tag"] = kind->tag->type;
  for (const box_parameter &parameter : operation.parameters)
    variables[parameter.name] = parameter.type;
  return variables;
}

void read_made_box(const table &entry, const scope &variables, box_operation &operation) {
  const value makes = entry.require("makes");
  operation.makes = find_kind(*operation.family, makes.text());
  if (!operation.makes || operation.makes->layout.size() != operation.family->words.size())
    makes.fail(format("'%s' is not a kind that can be made", makes.text().c_str()));
  operation.payload =
      read_expression(operation.makes->is_singleton ? "true" : entry.require("value").text(),
                      entry.find("value").value_or(makes), variables, operation.makes->payload);
  if (const std::optional<value> updates = entry.find("updates"))
    operation.updates = box_position(updates->text(), *updates, operation);
}

void read_copies(const table &entry, box_operation &operation) {
  for (const value &copy : entries_under(entry, "copies")) {
    if (!operation.family->is_struct())
      copy.fail("'copies' needs a box that is a struct");
    box_copy &added = operation.copies.emplace_back();
    added.source = box_position(copy.text(), copy, operation);
    if (copy.key() != result_name)
      added.target = box_position(copy.key(), copy, operation);
  }
}

void read_ownership(const table &entry, box_operation &operation) {
  const std::optional<value> returns = entry.find("returns"), effect = entry.find("effect");
  if (effect && (operation.family->is_struct() || !operation.first_box()))
    effect->fail("'effect' needs a parameter that is a counted box");
  if (returns)
    operation.returns = box_position(returns->text(), *returns, operation);
  if (effect)
    operation.effect =
        box_effect(effect->one_of({"none", "retain", "release", "sink", "adopt", "free"}));
}

box_operation read_operation(const table &entry, const box_family &family,
                             const signature &parameters) {
  box_operation operation = {&family, parameters};
  const scope variables = scope_of(operation);
  operation.when = read_guard(entry, "when", variables);
  operation.otherwise = entry.flag("otherwise");
  if (operation.otherwise && family.is_struct())
    entry.fail("'otherwise' needs a box that is a pointer");
  operation.initialises = entry.flag("initialises");
  if (operation.initialises && !family.is_struct())
    entry.fail("'initialises' needs a box that is a struct");
  if (const std::optional<value> result = entry.find("result"))
    operation.result = read_expression(*result, variables);
  operation.stores = read_assignments(entry, "stores", variables, variables);
  if (entry.find("makes") || entry.find("value") || entry.find("updates"))
    read_made_box(entry, variables, operation);
  read_copies(entry, operation);
  read_ownership(entry, operation);
  if (operation.result.has_value() + operation.makes_result() + operation.returns.has_value() > 1)
    entry.fail("an operation has only one of 'result', 'returns' and a box that it makes");
  return operation;
}

void read_operations(const value &item, const box_family &family) {
  const table entry =
      item.with_keys({"call", "takes", "when", "otherwise", "result", "stores", "makes", "value",
                      "updates", "returns", "effect", "copies", "initialises"});
  for (const value &takes : entry.require("takes").items())
    for (const signature &parameters : read_signatures(takes, family))
      box_operations.add(entry.require("call"), read_operation(entry, family, parameters));
}

void read_context(const value &item, box_family &family) {
  const table entry = item.with_keys({"changed_by", "kept_by", "needed_by_operations"});
  box_context &context = family.context.emplace();
  // The first match decides.
  if (const std::optional<value> changers = entry.find("changed_by"))
    context.keeps.add(*changers, false);
  context.keeps.add(entry.require("kept_by"), true);
  context.needed_by_operations = entry.flag("needed_by_operations");
}

void read_allocation(const table &entry, box_family &family) {
  family.failure = read_failure(entry);
  if (family.failure == on_exhaustion::throws)
    entry.require("out_of_memory").fail("only an [[allocator]] may throw");
  if (const std::optional<value> result = entry.find("failure_result"))
    family.failure_result = result->integer();
  if (const std::optional<value> cleanups = entry.find("cleanups"))
    family.cleanups.add(*cleanups, true);
  if (const std::optional<value> calls = entry.find("runs_no_code"))
    family.runs_no_code.add(*calls, true);
  if (const std::optional<value> context = entry.find("context"))
    read_context(*context, family);
  family.initial_count = entry.flag("starts_at_zero") ? 0 : 1;
  if (const std::optional<value> count = entry.find("count"))
    family.count = read_place(count->text(), *count, box_pointer);
  else
    family.retain = entry.require("retain").text();
  family.adopt = text_or_nothing(entry, "adopt");
  family.discard = entry.require("discard").text();
}

} // namespace

std::optional<unsigned> box_operation::first_box() const {
  for (unsigned i = 0; i < parameters.size(); i++)
    if (parameters[i].kind)
      return i;
  return std::nullopt;
}

void read_box(const value &section) {
  const table entry =
      section.with_keys({"name", "record", "applies", "kind", "operation", "words", "out_of_memory",
                         "failure_result", "cleanups", "runs_no_code", "context", "starts_at_zero",
                         "count", "retain", "adopt", "discard"});
  box_family &family = box_families.emplace_back();
  family.index = box_families.size();
  family.name = entry.require("name").text();
  family.record = entry.require("record").text();
  if (const std::optional<value> applies = entry.find("applies"))
    family.applies = read_expression(*applies, {}, scalar::boolean);
  for (const value &word : entry.items("words"))
    family.words.push_back(read_scalar(word));
  if (!family.is_struct())
    read_allocation(entry, family);
  for (const value &kind : entry.require("kind").entries())
    read_kind(kind, family);
  for (const value &operation : entry.items("operation"))
    read_operations(operation, family);
}

void read_allocator(const value &section) {
  const table entry =
      section.with_keys({"allocate", "free", "out_of_memory", "zeroes", "needs_handle"});
  const allocator &added = allocators.emplace_back(
      allocator{read_failure(entry), entry.flag("zeroes"), entry.flag("needs_handle")});
  if (added.failure == on_exhaustion::returns_null)
    entry.require("out_of_memory").fail("an [[allocator]] must abort or throw");
  allocating_functions.add(entry.require("allocate"), &added);
  freeing_functions.add(entry.require("free"), &added);
}

std::vector<const box_operation *> box_operations_of(tree fndecl) {
  return box_operations.find_all(fndecl);
}

const allocator *allocator_of(tree fndecl) {
  const auto *row = allocating_functions.find(fndecl);
  return row ? *row : nullptr;
}

const allocator *allocator_freed_by(tree fndecl) {
  const auto *row = freeing_functions.find(fndecl);
  return row ? *row : nullptr;
}

} // namespace rcopt::model
