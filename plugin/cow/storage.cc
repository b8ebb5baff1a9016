// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/storage.h"

#include "support/names.h"
#include "analysis/count-fields.h"

namespace rcopt::cow {
namespace {

// How many definitions the search for an origin may visit.
constexpr size_t max_origin_steps = 128;

constexpr unsigned bookkeeping_roles = model::cow_handle | model::cow_header | model::cow_count;

tree without_arrays(tree type) {
  while (TREE_CODE(type) == ARRAY_TYPE)
    type = TREE_TYPE(type);
  return type;
}

std::vector<const model::cow_family *> find_families(tree record) {
  std::vector<const model::cow_family *> found;
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL)
      continue;
    std::vector<const model::cow_family *> inner = families_in(TREE_TYPE(field));
    if (const model::cow_field own = model::cow_field_of(field); own.roles & bookkeeping_roles)
      inner.push_back(own.family);
    for (const model::cow_family *family : inner)
      if (std::find(found.begin(), found.end(), family) == found.end())
        found.push_back(family);
  }
  return found;
}

// The handle field of type WANTED that starts OFFSET bytes into RECORD.
model::cow_field handle_field_at(tree record, HOST_WIDE_INT offset, tree wanted) {
  if (!RECORD_OR_UNION_TYPE_P(record) || families_in(record).empty())
    return {};
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL || !tree_fits_shwi_p(byte_position(field)))
      continue;
    const HOST_WIDE_INT inside = offset - int_byte_position(field);
    model::cow_field found;
    if (inside == 0 && get_alias_set(TREE_TYPE(field)) == get_alias_set(wanted))
      found = model::cow_field_of(field);
    else if (inside >= 0 && TREE_CODE(record) == RECORD_TYPE)
      found = handle_field_at(TREE_TYPE(field), inside, wanted);
    if (found.roles & model::cow_handle)
      return found;
  }
  return {};
}

origin origin_of_variable(tree type) {
  type = without_arrays(type);
  if (!COMPLETE_TYPE_P(type) || !families_in(type).empty())
    return {};
  // Any object can be built in an array of bytes.
  const bool raw =
      get_alias_set(type) == 0 || (AGGREGATE_TYPE_P(type) && TYPE_TYPELESS_STORAGE(type));
  return {origin::kind::own_storage, !raw};
}

// GIMPLE drops casts, so a pointer to a class may be used as one to a derived class with handles.
origin origin_of_pointee(tree pointer_type, origin::kind what) {
  const origin exact = origin_of_variable(TREE_TYPE(pointer_type));
  if (exact.what == origin::kind::unknown)
    return {};
  return {what, exact.typed && !RECORD_OR_UNION_TYPE_P(without_arrays(TREE_TYPE(pointer_type)))};
}

std::optional<origin> join(const std::optional<origin> &a, const std::optional<origin> &b) {
  if (!a || !b)
    return a ? a : b;
  if (a->what == b->what && a->header == b->header)
    return origin{a->what, a->typed && b->typed, a->header};
  const auto is_data = [](const origin &o) {
    return !o.header && (o.what == origin::kind::own_storage || o.what == origin::kind::foreign);
  };
  return is_data(*a) && is_data(*b) ? origin{origin::kind::foreign, a->typed && b->typed}
                                    : origin{};
}

// Each member returns nothing for a name that the search has already met.
class origin_search {
public:
  std::optional<origin> of_reference(tree reference) {
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
      if (TREE_CODE(reference) == COMPONENT_REF && TREE_CODE(TREE_TYPE(reference)) == ARRAY_TYPE &&
          field_accessed_by(reference).roles & model::cow_elements)
        return elements_after(TREE_TYPE(TREE_OPERAND(reference, 0)));
    if (TREE_CODE(reference) == MEM_REF)
      return of_pointer(TREE_OPERAND(reference, 0));
    return DECL_P(reference) ? origin_of_variable(TREE_TYPE(reference)) : origin{};
  }

  std::optional<origin> of_pointer(tree pointer) {
    if (TREE_CODE(pointer) == ADDR_EXPR)
      return of_reference(TREE_OPERAND(pointer, 0));
    if (TREE_CODE(pointer) != SSA_NAME || !POINTER_TYPE_P(TREE_TYPE(pointer)) ||
        m_seen.size() > max_origin_steps)
      return origin{};
    if (!m_seen.insert(pointer).second)
      return std::nullopt;
    gimple *definition = SSA_NAME_DEF_STMT(pointer);
    if (auto *phi = dyn_cast<gphi *>(definition)) {
      std::optional<origin> all;
      for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
        if (!integer_zerop(gimple_phi_arg_def(phi, i)))
          all = join(all, of_pointer(gimple_phi_arg_def(phi, i)));
      return all;
    }
    if (gimple_assign_load_p(definition))
      return of_loaded_pointer(gimple_assign_rhs1(definition));
    if (auto *step = dyn_cast<gassign *>(definition))
      return of_computed_pointer(step);
    return origin_of_pointee(TREE_TYPE(pointer), origin::kind::foreign);
  }

private:
  static origin elements_after(tree header) {
    return {origin::kind::own_storage, false, TYPE_MAIN_VARIANT(header)};
  }

  static origin of_loaded_pointer(tree field) {
    const unsigned roles = field_accessed_by(field).roles;
    if (roles & model::cow_table)
      return {origin::kind::table};
    // The shared object itself may be of a derived class, with containers that the base lacks.
    if (holds_count(TREE_TYPE(TREE_TYPE(field))))
      return {};
    return origin_of_pointee(TREE_TYPE(field), roles & model::cow_elements
                                                   ? origin::kind::own_storage
                                                   : origin::kind::foreign);
  }

  std::optional<origin> of_computed_pointer(gassign *step) {
    tree first = gimple_assign_rhs1(step);
    switch (gimple_assign_rhs_code(step)) {
    case POINTER_PLUS_EXPR:
      if (tree header = header_of_offset(gimple_assign_rhs2(step), 0))
        return elements_after(header);
      return of_pointer(first);
    case COND_EXPR:
      return join(of_pointer(gimple_assign_rhs2(step)), of_pointer(gimple_assign_rhs3(step)));
    case ADDR_EXPR:
    case SSA_NAME:
    CASE_CONVERT:
      return of_pointer(first);
    default:
      return origin{};
    }
  }

  // If one term of the sum OFFSET is the distance from a header to its elements: the header's type.
  static tree header_of_offset(tree offset, int depth) {
    constexpr int max_terms_deep = 6;
    if (TREE_CODE(offset) != SSA_NAME || depth > max_terms_deep)
      return NULL_TREE;
    auto *step = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(offset));
    if (!step)
      return NULL_TREE;
    tree first = gimple_assign_rhs1(step);
    if (gimple_assign_load_p(step)) {
      tree base = get_base_address(first);
      return field_accessed_by(first).roles & model::cow_elements && TREE_CODE(base) == MEM_REF
                 ? TREE_TYPE(TREE_TYPE(TREE_OPERAND(base, 0)))
                 : NULL_TREE;
    }
    const tree_code code = gimple_assign_rhs_code(step);
    if (code != PLUS_EXPR && code != SSA_NAME && !CONVERT_EXPR_CODE_P(code))
      return NULL_TREE;
    tree header = header_of_offset(first, depth + 1);
    return header || code != PLUS_EXPR ? header
                                       : header_of_offset(gimple_assign_rhs2(step), depth + 1);
  }

  std::unordered_set<tree> m_seen;
};

} // namespace

const std::vector<const model::cow_family *> &families_in(tree type) {
  static std::unordered_map<unsigned, std::vector<const model::cow_family *>> by_type;
  type = TYPE_MAIN_VARIANT(without_arrays(type));
  if (!by_type.count(TYPE_UID(type))) {
    auto &found = by_type[TYPE_UID(type)];
    if (RECORD_OR_UNION_TYPE_P(type))
      found = find_families(type);
  }
  return by_type[TYPE_UID(type)];
}

bool is_container_class(const std::string &class_name, tree type) {
  const auto &families = families_in(type);
  return std::any_of(families.begin(), families.end(),
                     [&](const auto *family) { return family->classes.count(class_name); });
}

std::string class_of(tree fndecl) {
  const std::string &name = names_of(fndecl).plain;
  const size_t end = name.rfind("::");
  if (end == std::string::npos || end == 0)
    return {};
  const size_t start = name.rfind(':', end - 1) + 1;
  return name.substr(start, end - start);
}

bool is_container(tree type) {
  return RECORD_OR_UNION_TYPE_P(type) && is_container_class(record_name(type), type);
}

std::string instance_of(tree fndecl) {
  const std::string &name = names_of(fndecl).templated;
  const std::string class_name = class_of(fndecl);
  size_t end = name.find(class_name) + class_name.size();
  for (int depth = 0; end < name.size() && (depth > 0 || name[end] == '<'); end++)
    depth += (name[end] == '<') - (name[end] == '>');
  return name.substr(0, end);
}

model::cow_field field_accessed_by(tree reference) {
  if (TREE_CODE(reference) == COMPONENT_REF)
    return model::cow_field_of(TREE_OPERAND(reference, 1));
  // The front end reads a bit-field together with its neighbours.
  if (TREE_CODE(reference) == BIT_FIELD_REF) {
    tree record = TREE_TYPE(TREE_OPERAND(reference, 0));
    if (TREE_CODE(record) == RECORD_TYPE)
      for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && DECL_BIT_FIELD(field) &&
            tree_int_cst_equal(bit_position(field), TREE_OPERAND(reference, 2)))
          return model::cow_field_of(field);
  }
  // IPA-SRA and std::swap leave a bare offset from the handle.
  if (TREE_CODE(reference) == MEM_REF && !AGGREGATE_TYPE_P(TREE_TYPE(reference)))
    return handle_field_at(TREE_TYPE(TREE_TYPE(TREE_OPERAND(reference, 0))),
                           mem_ref_offset(reference).force_shwi().to_constant(),
                           TREE_TYPE(reference));
  return {};
}

origin origin_of_pointer(tree pointer) {
  return origin_search().of_pointer(pointer).value_or(origin{});
}

origin origin_of_reference(tree reference) {
  return origin_search().of_reference(reference).value_or(origin{});
}

bool may_carry_handle(tree reference) {
  tree type = TREE_TYPE(reference);
  return POINTER_TYPE_P(type) || !families_in(type).empty() ||
         field_accessed_by(reference).roles != 0;
}

bool is_overlaid(tree reference) {
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
    if (TREE_CODE(reference) == VIEW_CONVERT_EXPR ||
        TREE_CODE(TREE_TYPE(TREE_OPERAND(reference, 0))) == UNION_TYPE)
      return true;
  return false;
}

bool is_plain_member(tree reference) {
  tree type = TREE_TYPE(reference);
  if (AGGREGATE_TYPE_P(type) && TYPE_TYPELESS_STORAGE(type))
    return false;
  if (is_overlaid(reference))
    return false;
  while (handled_component_p(reference) && TREE_CODE(reference) != COMPONENT_REF)
    reference = TREE_OPERAND(reference, 0);
  return TREE_CODE(reference) == COMPONENT_REF;
}

} // namespace rcopt::cow
