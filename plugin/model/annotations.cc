// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/annotations.h"

#include "support/names.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

constexpr const char *annotation_attribute = "rcopt";

enum class annotated_place { field, function, parameter };

const std::map<std::string, annotated_place> &known_roles() {
  using place = annotated_place;
  static const std::map<std::string, place> roles = {{"retain", place::function},
                                                     {"release", place::function},
                                                     {"count", place::field},
                                                     {"nonzero-count", place::field},
                                                     {"handle", place::field},
                                                     {"harmless", place::function},
                                                     {"uniqueness-check", place::function},
                                                     {"cow-count", place::field},
                                                     {"cow-handle", place::field},
                                                     {"cow-header", place::field},
                                                     {"cow-elements", place::field},
                                                     {"box", place::function},
                                                     {"unbox", place::function},
                                                     {"consumes", place::parameter},
                                                     {"borrows", place::parameter},
                                                     {"returns-owned", place::function},
                                                     {"returns-borrowed", place::function}};
  return roles;
}

std::string role_in(tree arguments) {
  tree role = tree_strip_any_location_wrapper(TREE_VALUE(arguments));
  return TREE_CODE(role) == STRING_CST ? TREE_STRING_POINTER(role) : "";
}

// Zero if ARGUMENTS hold no position.
unsigned HOST_WIDE_INT position_in(tree arguments) {
  if (!TREE_CHAIN(arguments))
    return 0;
  tree position = tree_strip_any_location_wrapper(TREE_VALUE(TREE_CHAIN(arguments)));
  return tree_fits_uhwi_p(position) ? tree_to_uhwi(position) : 0;
}

// Why ARGUMENTS cannot annotate DECL, or nothing.
std::string fault_in(tree decl, tree arguments) {
  const auto role = known_roles().find(role_in(arguments));
  if (role == known_roles().end())
    return "is unknown; use the macros of <rcopt.h>";
  if (role->second == annotated_place::field)
    return TREE_CODE(decl) == FIELD_DECL ? "" : "belongs on a field";
  if (TREE_CODE(decl) != FUNCTION_DECL)
    return "belongs on a function";
  const unsigned parameters = type_num_arguments(TREE_TYPE(decl));
  if (role->second == annotated_place::parameter &&
      !IN_RANGE(position_in(arguments), 1, parameters))
    return format("needs the position of a parameter, from 1 to %u", parameters);
  return "";
}

tree check_annotation(tree *decl, tree, tree arguments, int, bool *drop) {
  if (const std::string fault = fault_in(*decl, arguments); !fault.empty()) {
    error_at(DECL_SOURCE_LOCATION(*decl), "rcopt: the annotation %qs %s",
             role_in(arguments).c_str(), fault.c_str());
    *drop = true;
  }
  return NULL_TREE;
}

// The arguments of each of DECL's annotations. A clone inherits attributes, but not their meaning.
std::vector<tree> annotations_on(tree decl) {
  std::vector<tree> found;
  if (TREE_CODE(decl) == FUNCTION_DECL && DECL_ORIGIN(decl) != decl)
    return found;
  for (tree list = DECL_ATTRIBUTES(decl); (list = lookup_attribute(annotation_attribute, list));
       list = TREE_CHAIN(list))
    found.push_back(TREE_VALUE(list));
  return found;
}

} // namespace

void register_annotations(const char *plugin_name) {
  const auto add_attribute = [](void *, void *) {
    static const attribute_spec spec = {annotation_attribute, 1,      2, true, false, false, false,
                                        check_annotation,     nullptr};
    register_attribute(&spec);
  };
  register_callback(plugin_name, PLUGIN_ATTRIBUTES, add_attribute, nullptr);
}

// The attribute's handler does not run for a precompiled header, but its identifiers are restored.
bool may_have_annotations() {
  return maybe_get_identifier(annotation_attribute);
}

bool has_annotation(tree decl, std::string_view role) {
  return !annotated_positions(decl, role).empty();
}

std::vector<unsigned> annotated_positions(tree decl, std::string_view role) {
  std::vector<unsigned> positions;
  for (tree arguments : annotations_on(decl))
    if (role_in(arguments) == role)
      positions.push_back(position_in(arguments));
  return positions;
}

std::string unique_name(tree decl) {
  return format("@%u", DECL_UID(decl));
}

std::vector<std::string> annotation_names(tree decl) {
  std::vector<std::string> names;
  for (tree arguments : annotations_on(decl))
    names.push_back("@" + role_in(arguments));
  if (!names.empty())
    names.push_back(unique_name(decl));
  return names;
}

} // namespace rcopt::model
