// SPDX-License-Identifier: GPL-3.0-or-later
// The model is written as TOML, so the sections have one reader each. For
//
//   struct Node { RCOPT_COUNT int refs; RCOPT_RETAIN void ref(); RCOPT_RELEASE void unref(); };
//
// it holds
//
//   [[counted]]
//   name = "Node"
//   retain = ["@2412", ]
//   release = ["@2415", ]
//   count = "@2409"
//   value = "load<i32>(p + 0)"
//   starts_at_zero = true
#include "model/annotated-model.h"

#include "model/annotations.h"
#include "model/load.h"
#include "model/unit.h"
#include "support/names.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

// What needs no look at the declarations. It is all that lto1 needs.
constexpr const char *sections_by_role = R"(format = 1
[harmless]
functions = "@harmless"
[[cow]]
checks = "@uniqueness-check"
count = "@cow-count"
handle = "@cow-handle"
header = "@cow-header"
elements = "@cow-elements"
)";

struct count_location {
  tree field;
  HOST_WIDE_INT offset;
};

// The annotated functions whose objects have one count.
struct annotated_type {
  tree record;
  std::optional<count_location> count;
  std::vector<tree> retains = {}, releases = {}, boxers = {}, unboxers = {};
};

tree pointee_record(tree type) {
  const bool is_record = type && POINTER_TYPE_P(type) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(type));
  return is_record ? TYPE_MAIN_VARIANT(TREE_TYPE(type)) : NULL_TREE;
}

tree result_type(tree fndecl) {
  return TREE_TYPE(TREE_TYPE(fndecl));
}

tree only_parameter_type(tree fndecl) {
  tree type = TREE_TYPE(fndecl);
  const bool is_unary = type_num_arguments(type) == 1 && !stdarg_p(type);
  return is_unary ? TREE_VALUE(TYPE_ARG_TYPES(type)) : NULL_TREE;
}

// TYPE in the language of expressions, or nothing.
std::string scalar_spelling(tree type) {
  const int bits = type ? int_size_in_bytes(type) * BITS_PER_UNIT : 0;
  if (!pow2p_hwi(bits) || !IN_RANGE(bits, 8, 64))
    return "";
  if (SCALAR_FLOAT_TYPE_P(type) && bits >= 32 && !DECIMAL_FLOAT_TYPE_P(type))
    return format("f%d", bits);
  if (TREE_CODE(type) == BOOLEAN_TYPE)
    return "bool";
  return INTEGRAL_TYPE_P(type) ? format("%c%d", TYPE_UNSIGNED(type) ? 'u' : 'i', bits) : "";
}

// Looks in RECORD's own fields, its bases and, as C spells a base, its first member.
std::optional<count_location> find_count(tree record) {
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL &&
        (has_annotation(field, "count") || has_annotation(field, "nonzero-count")))
      return count_location{field, int_byte_position(field)};
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL && TREE_CODE(TREE_TYPE(field)) == RECORD_TYPE &&
        (DECL_ARTIFICIAL(field) || field == first_field(record)))
      if (const std::optional<count_location> inner = find_count(TREE_TYPE(field)))
        return count_location{inner->field, int_byte_position(field) + inner->offset};
  return std::nullopt;
}

[[noreturn]] void refuse_annotation(tree decl, const char *reason) {
  fatal_error(DECL_SOURCE_LOCATION(decl), "rcopt: the annotated %qs %s", describe(decl).c_str(),
              reason);
}

class annotated_types {
public:
  void add(tree fndecl) {
    const std::pair<const char *, std::vector<tree> annotated_type::*> unary_roles[] = {
        {"retain", &annotated_type::retains},
        {"release", &annotated_type::releases},
        {"unbox", &annotated_type::unboxers}};
    for (const auto &[role, list] : unary_roles)
      if (has_annotation(fndecl, role))
        file_under(pointee_record(only_parameter_type(fndecl)), list, fndecl);
    if (!has_annotation(fndecl, "box"))
      return;
    if (scalar_spelling(only_parameter_type(fndecl)).empty() ||
        !pointee_record(result_type(fndecl)))
      refuse_annotation(fndecl, "must take one number and return a pointer to a struct");
    file_under(pointee_record(result_type(fndecl)), &annotated_type::boxers, fndecl);
  }

  const std::vector<annotated_type> &all() const { return m_types; }

private:
  void file_under(tree record, std::vector<tree> annotated_type::*list, tree fndecl) {
    if (!record)
      refuse_annotation(fndecl, "must take one pointer to a struct, and nothing else");
    const std::optional<count_location> count = find_count(record);
    if (!count && COMPLETE_TYPE_P(record))
      refuse_annotation(fndecl, "is for a type that has no field marked RCOPT_COUNT");
    auto type = std::find_if(m_types.begin(), m_types.end(), [&](const annotated_type &known) {
      return count && known.count ? known.count->field == count->field : known.record == record;
    });
    if (type == m_types.end())
      type = m_types.insert(type, {record, count});
    // The model states one offset. A function that finds the count at another stays a barrier.
    if (!count || count->offset == type->count->offset)
      (*type.*list).push_back(fndecl);
  }

  std::vector<annotated_type> m_types;
};

std::string text_entry(const char *key, std::string_view text) {
  return format("%s = \"%s\"\n", key, std::string(text).c_str());
}

std::string list_entry(const char *key, const std::vector<std::string> &items) {
  std::string text;
  for (const std::string &item : items)
    text += '"' + item + "\", ";
  return format("%s = [%s]\n", key, text.c_str());
}

std::string list_entry(const char *key, const std::vector<tree> &decls) {
  std::vector<std::string> names;
  std::transform(decls.begin(), decls.end(), std::back_inserter(names), unique_name);
  return list_entry(key, names);
}

std::string count_place(const count_location &count) {
  const int bits = int_size_in_bytes(TREE_TYPE(count.field)) * BITS_PER_UNIT;
  if (DECL_BIT_FIELD_TYPE(count.field) || !pow2p_hwi(bits) || bits > 64)
    refuse_annotation(count.field, "must be a whole integer, plain or atomic, of up to 64 bits");
  return format("load<i%d>(p + %ld)", bits, static_cast<long>(count.offset));
}

std::vector<std::string> handle_classes() {
  std::vector<std::string> names;
  for (tree field : fields_in_unit())
    if (has_annotation(field, "handle"))
      names.push_back(qualified_record_name(DECL_CONTEXT(field)));
  return names;
}

std::string counted_section(const annotated_type &type, const std::vector<std::string> &handles) {
  std::string text = "[[counted]]\n" + text_entry("name", record_name(type.record)) +
                     list_entry("retain", type.retains) + list_entry("release", type.releases) +
                     list_entry("handles", handles) + text_entry("owners", "@handle");
  if (!type.count)
    return text;
  text += text_entry("count", unique_name(type.count->field)) +
          text_entry("value", count_place(*type.count));
  return has_annotation(type.count->field, "count") ? text + "starts_at_zero = true\n" : text;
}

std::string box_kind_sections(const annotated_type &type, tree boxer) {
  const std::string payload = scalar_spelling(only_parameter_type(boxer));
  const std::string kind = format("kind%u", DECL_UID(boxer));
  std::vector<tree> getters;
  std::copy_if(type.unboxers.begin(), type.unboxers.end(), std::back_inserter(getters),
               [&](tree unboxer) { return scalar_spelling(result_type(unboxer)) == payload; });
  const auto operation = [](const std::vector<tree> &functions, const std::string &takes) {
    return "[[box.operation]]\n" + list_entry("call", functions) + text_entry("takes", takes);
  };
  return "[box.kind." + kind + "]\n" + text_entry("payload", payload) +
         text_entry("make", symbol_of(boxer)) + list_entry("get", getters) +
         operation({boxer}, "x: " + payload) + text_entry("makes", kind) + text_entry("value", "x");
}

// How a box that is made late gets its further references.
std::string box_count_entry(const annotated_type &type) {
  if (type.count)
    return text_entry("count", count_place(*type.count));
  // In a file that never retains, no box has a second reference.
  return text_entry("retain", type.retains.empty() ? "abort" : symbol_of(type.retains.front()));
}

std::string box_section(const annotated_type &type) {
  if (type.boxers.empty() || type.releases.empty())
    return "";
  const std::string name = record_name(type.record);
  std::string text = "[[box]]\n" + text_entry("name", name) + text_entry("record", name) +
                     text_entry("discard", symbol_of(type.releases.front())) +
                     box_count_entry(type);
  for (tree boxer : type.boxers)
    text += box_kind_sections(type, boxer);
  return text;
}

std::string ownership_rule(tree fndecl) {
  std::string text;
  for (const auto &[role, result] :
       {std::pair("returns-owned", "owned"), {"box", "owned"}, {"returns-borrowed", "borrowed"}})
    if (has_annotation(fndecl, role))
      text = text_entry("result", result);
  std::map<unsigned, const char *> arguments;
  for (const auto &[role, use] : {std::pair("borrows", "borrow"),
                                  {"unbox", "borrow"},
                                  {"consumes", "steal"},
                                  {"retain", "retain"},
                                  {"release", "release"}})
    for (const unsigned position : annotated_positions(fndecl, role))
      arguments[std::max(position, 1u)] = use;
  for (const auto &[position, use] : arguments)
    text += format("arguments.%u = \"%s\"\n", position, use);
  return text.empty()
             ? ""
             : "[[ownership.rule]]\n" + text_entry("functions", unique_name(fndecl)) + text;
}

std::string sections_by_declaration() {
  annotated_types types;
  std::string rules, sections;
  for (tree fndecl : functions_in_unit()) {
    types.add(fndecl);
    rules += ownership_rule(fndecl);
  }
  const std::vector<std::string> handles = handle_classes();
  std::vector<std::string> tracked;
  for (const annotated_type &type : types.all()) {
    sections += counted_section(type, handles) + box_section(type);
    tracked.push_back(record_name(type.record));
  }
  return sections + "[ownership]\n" + list_entry("types", tracked) + rules;
}

void add_annotated_model(const std::string &text) {
  parse_and_add("annotations", text, true);
}

} // namespace

void register_annotated_model(const char *plugin_name) {
  register_annotations(plugin_name);
  const auto at_start = [](void *, void *) {
    if (in_lto_p)
      add_annotated_model(sections_by_role);
  };
  const auto before_passes = [](void *, void *) {
    if (!in_lto_p && may_have_annotations())
      add_annotated_model(sections_by_role + sections_by_declaration());
  };
  register_callback(plugin_name, PLUGIN_START_UNIT, at_start, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, before_passes, nullptr);
}

} // namespace rcopt::model
