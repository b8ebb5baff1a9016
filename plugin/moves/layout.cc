// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/layout.h"

#include "cow/storage.h"
#include "support/names.h"

namespace rcopt::moves {
namespace {

std::unordered_map<unsigned, layout> layouts;

using field_visitor = std::function<void(tree member, HOST_WIDE_INT offset)>;

// Visits the members of RECORD, and those of its bases and fields, outermost first.
void for_each_member(tree record, HOST_WIDE_INT start, const field_visitor &visit) {
  if (!RECORD_OR_UNION_TYPE_P(record))
    return;
  for (tree member = TYPE_FIELDS(record); member; member = DECL_CHAIN(member))
    if (TREE_CODE(member) == TYPE_DECL)
      visit(member, start);
  for (tree member = TYPE_FIELDS(record); member; member = DECL_CHAIN(member))
    if (TREE_CODE(member) == FIELD_DECL) {
      visit(member, start + int_byte_position(member));
      for_each_member(TREE_TYPE(member), start + int_byte_position(member), visit);
    }
}

// The C++ front end makes a class addressable if copying or destroying it is not trivial.
bool is_trivial(tree element) {
  return element && COMPLETE_TYPE_P(element) && !TREE_ADDRESSABLE(element);
}

void measure_header(tree header, HOST_WIDE_INT pointer_offset, layout &found) {
  for_each_member(header, 0, [&](tree member, HOST_WIDE_INT offset) {
    if (const auto *family =
            TREE_CODE(member) == FIELD_DECL ? model::movable_by(member) : nullptr) {
      found.family = family;
      found.header_pointer = pointer_offset;
      found.header_size = int_size_in_bytes(header);
      found.count_offset = offset;
      found.count_size = int_size_in_bytes(TREE_TYPE(member));
    }
  });
}

layout measure(tree container) {
  layout found;
  tree element = NULL_TREE;
  for_each_member(container, 0, [&](tree member, HOST_WIDE_INT offset) {
    if (TREE_CODE(member) == TYPE_DECL) {
      if (!element && DECL_NAME(member) && id_equal(DECL_NAME(member), "value_type"))
        element = TREE_TYPE(member);
      return;
    }
    const unsigned roles = model::cow_field_of(member).roles;
    if (roles & model::cow_table)
      found.tables.push_back(offset);
    else if (roles == model::cow_handle && POINTER_TYPE_P(TREE_TYPE(member)))
      measure_header(TREE_TYPE(TREE_TYPE(member)), offset, found);
  });
  found.has_trivial_elements = is_trivial(element);
  return found;
}

} // namespace

tree type_of_object(tree object) {
  return TYPE_MAIN_VARIANT(VAR_P(object) ? TREE_TYPE(object) : TREE_TYPE(TREE_TYPE(object)));
}

std::vector<tree> objects_of(function *fn) {
  std::vector<tree> objects;
  unsigned index = 0;
  tree variable;
  FOR_EACH_LOCAL_DECL(fn, index, variable) {
    if (VAR_P(variable) && auto_var_in_fn_p(variable, fn->decl) && !DECL_HAS_VALUE_EXPR_P(variable))
      objects.push_back(variable);
  }
  if (tree result = DECL_RESULT(fn->decl); DECL_BY_REFERENCE(result))
    objects.push_back(result);
  return objects;
}

void measure_containers() {
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    for (tree object : objects_of(node->get_fun())) {
      tree type = type_of_object(object);
      if (TREE_CODE(type) == RECORD_TYPE && TREE_ADDRESSABLE(type) &&
          !layouts.count(TYPE_UID(type)) && cow::is_container(type))
        layouts[TYPE_UID(type)] = measure(type);
    }
  }
}

const layout *layout_of(tree type) {
  const auto found = layouts.find(TYPE_UID(TYPE_MAIN_VARIANT(type)));
  return found != layouts.end() && found->second.family ? &found->second : nullptr;
}

bool unit_has_containers() {
  return !layouts.empty();
}

} // namespace rcopt::moves
