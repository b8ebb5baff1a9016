// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/private-slots.h"

#include "analysis/identity.h"
#include "analysis/parameter-summary.h"
#include "model/counted.h"

namespace rcopt {
namespace {

using use_kind = address_use::kind;

// Nothing else points to such an object: the caller made it for this call, and a handle's
// constructors keep no pointer to it. Those of another class may.
bool is_private_handle(tree pointer) {
  tree decl = SSA_NAME_IS_DEFAULT_DEF(pointer) ? SSA_NAME_VAR(pointer) : NULL_TREE;
  return decl && !VAR_P(decl) && DECL_BY_REFERENCE(decl) &&
         model::is_handle_type(TREE_TYPE(TREE_TYPE(decl)));
}

void note_store(const slot &place, const address_use &use, slot_uses &uses) {
  const bool covers = use.certain && use.offset && *use.offset <= place.offset &&
                      place.offset + place.size() <= *use.offset + *use.size;
  if (covers && gimple_assign_single_p(use.stmt))
    uses.copies.emplace_back(as_a<gassign *>(use.stmt), place.offset - *use.offset);
  else
    uses.writes.push_back(use.stmt);
}

bool reads_exactly(const slot &place, const address_use &use) {
  return use.certain && use.offset == place.offset && use.size == place.size() &&
         gimple_assign_load_p(use.stmt) && !gimple_has_volatile_ops(use.stmt) &&
         useless_type_conversion_p(TREE_TYPE(gimple_assign_lhs(use.stmt)), place.type);
}

// Whether the byte at OFFSET of an object of TYPE lies in a member that has a constructor or
// destructor of its own, and does not contain the byte at OTHER.
bool lies_in_other_class(tree type, HOST_WIDE_INT offset, HOST_WIDE_INT other) {
  for (tree field = TREE_CODE(type) == RECORD_TYPE ? TYPE_FIELDS(type) : NULL_TREE; field;
       field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL || !tree_fits_shwi_p(byte_position(field)))
      continue;
    const HOST_WIDE_INT start = int_byte_position(field);
    const auto contains = [&](HOST_WIDE_INT byte) {
      return byte >= start && byte < start + int_size_in_bytes(TREE_TYPE(field));
    };
    if (contains(offset))
      return contains(other) ? lies_in_other_class(TREE_TYPE(field), offset - start, other - start)
                             : TREE_ADDRESSABLE(TREE_TYPE(field));
  }
  return false;
}

// Whether USE stores the address of the short buffer of a string that lies beside PLACE. The buffer
// is that class's own, so nobody steps from it to the members around the string.
bool is_own_buffer(const slot &place, const address_use &use) {
  if (use.what != use_kind::captured || !use.offset ||
      get_base_address(gimple_assign_lhs(use.stmt)) != place.base)
    return false;
  const gassign *definition = defining_assignment(use.operand);
  tree address = definition ? gimple_assign_rhs1(definition) : use.operand;
  tree type = TREE_CODE(address) == ADDR_EXPR ? TREE_TYPE(TREE_OPERAND(address, 0)) : NULL_TREE;
  return type && TREE_CODE(type) == ARRAY_TYPE &&
         TYPE_MAIN_VARIANT(TREE_TYPE(type)) == char_type_node &&
         lies_in_other_class(TREE_TYPE(place.base), *use.offset, place.offset);
}

void note_use(const slot &place, const address_use &use, slot_uses &uses) {
  const bool overlaps = use.may_overlap(place.offset, place.size());
  if (use.what == use_kind::load && reads_exactly(place, use))
    uses.loads.push_back(as_a<gassign *>(use.stmt));
  else if (use.what == use_kind::load)
    uses.is_read_in_part |= overlaps;
  else if (use.what == use_kind::store && overlaps)
    note_store(place, use, uses);
  else if (use.what == use_kind::call_argument && call_may_write(use, place.offset, place.size()))
    uses.writes.push_back(use.stmt);
  else if (use.what == use_kind::call_argument)
    uses.readers.push_back(as_a<gcall *>(use.stmt));
}

} // namespace

std::optional<slot> private_slot_at(tree ref, tree type) {
  poly_int64 offset;
  tree base = TREE_THIS_VOLATILE(ref) ? NULL_TREE : get_addr_base_and_unit_offset(ref, &offset);
  if (!base || !offset.is_constant())
    return std::nullopt;
  if (auto_var_in_fn_p(base, cfun->decl) && TREE_CODE(base) != RESULT_DECL)
    return slot{base, offset.to_constant(), type};
  if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME &&
      is_private_handle(TREE_OPERAND(base, 0)))
    return slot{TREE_OPERAND(base, 0), offset.to_constant() + int_cst_value(TREE_OPERAND(base, 1)),
                type};
  return std::nullopt;
}

std::optional<slot_uses> find_slot_uses(const slot &place, address_walker &walker) {
  slot_uses uses;
  const auto judge = [&](const address_use &use) -> use_verdict {
    if (use.what == use_kind::returned || is_own_buffer(place, use))
      return address_fate::non_escaping;
    note_use(place, use, uses);
    return summary_verdict(use);
  };
  if (walker.walk(place.base, judge).fate != address_fate::non_escaping)
    return std::nullopt;
  return uses;
}

} // namespace rcopt
