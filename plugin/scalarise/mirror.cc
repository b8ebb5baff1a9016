// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/mirror.h"

#include "analysis/identity.h"
#include "analysis/markers.h"
#include "analysis/parameter-summary.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using use_kind = address_use::kind;

// The most slots that one call of `mirror_counted_slots` looks at.
constexpr size_t max_slots = 256;

// A place that holds a counted pointer or struct.
struct slot {
  // A local variable, or the pointer to a by-value parameter or to the result.
  tree base;
  HOST_WIDE_INT offset;
  tree type;

  HOST_WIDE_INT size() const { return int_size_in_bytes(type); }
};

struct slot_uses {
  std::vector<gassign *> loads;
  // Assignments to the whole slot, each with the position of the slot in its right side.
  std::vector<std::pair<gassign *, HOST_WIDE_INT>> copies;
  // Other statements that may write it.
  std::vector<gimple *> writes;
};

// Nothing else points to such an object: the caller made it for this call, and a handle's
// constructors keep no pointer to it. Those of another class may.
bool is_private_handle(tree pointer) {
  tree decl = SSA_NAME_IS_DEFAULT_DEF(pointer) ? SSA_NAME_VAR(pointer) : NULL_TREE;
  return decl && !VAR_P(decl) && DECL_BY_REFERENCE(decl) &&
         model::is_handle_type(TREE_TYPE(TREE_TYPE(decl)));
}

std::optional<slot> slot_read_by(const gassign *load) {
  poly_int64 offset;
  tree base = gimple_assign_load_p(load) && !gimple_has_volatile_ops(load)
                  ? get_addr_base_and_unit_offset(gimple_assign_rhs1(load), &offset)
                  : NULL_TREE;
  if (!base || !offset.is_constant())
    return std::nullopt;
  tree type = TREE_TYPE(gimple_assign_lhs(load));
  if (auto_var_in_fn_p(base, cfun->decl) && TREE_CODE(base) != RESULT_DECL)
    return slot{base, offset.to_constant(), type};
  if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME &&
      is_private_handle(TREE_OPERAND(base, 0)))
    return slot{TREE_OPERAND(base, 0), offset.to_constant() + int_cst_value(TREE_OPERAND(base, 1)),
                type};
  return std::nullopt;
}

tree reference_to(const slot &place) {
  return raw_reference(
      place.type, DECL_P(place.base) ? build_fold_addr_expr(place.base) : place.base, place.offset);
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

// Whether USE stores the address of a character array that lies beside PLACE, as a string with a
// short buffer does. Nobody steps from the text of a string to the members around it.
bool is_own_buffer(const slot &place, const address_use &use) {
  if (use.what != use_kind::captured || get_base_address(gimple_assign_lhs(use.stmt)) != place.base)
    return false;
  const gassign *definition = defining_assignment(use.operand);
  tree address = definition ? gimple_assign_rhs1(definition) : use.operand;
  tree type = TREE_CODE(address) == ADDR_EXPR ? TREE_TYPE(TREE_OPERAND(address, 0)) : NULL_TREE;
  return type && TREE_CODE(type) == ARRAY_TYPE && TYPE_STRING_FLAG(TREE_TYPE(type)) &&
         TYPE_PRECISION(TREE_TYPE(type)) == BITS_PER_UNIT && use.offset && *use.offset > 0 &&
         (*use.offset > place.offset || *use.offset + int_size_in_bytes(type) <= place.offset);
}

// Fails if the address gets anywhere that the walker cannot follow.
std::optional<slot_uses> find_uses(const slot &place, address_walker &walker) {
  slot_uses uses;
  const auto judge = [&](const address_use &use) -> use_verdict {
    if (use.what == use_kind::returned || is_own_buffer(place, use))
      return address_fate::non_escaping;
    if (use.what == use_kind::load && reads_exactly(place, use))
      uses.loads.push_back(as_a<gassign *>(use.stmt));
    else if (use.what == use_kind::store && use.may_overlap(place.offset, place.size()))
      note_store(place, use, uses);
    else if (use.what == use_kind::call_argument && call_may_write(use, place.offset, place.size()))
      uses.writes.push_back(use.stmt);
    return summary_verdict(use);
  };
  if (walker.walk(place.base, judge).fate != address_fate::non_escaping)
    return std::nullopt;
  return uses;
}

// What the assignment COPY puts in PLACE, which lies at POSITION in its right side; or null.
tree copied_value(const slot &place, const gassign *copy, HOST_WIDE_INT position) {
  tree source = gimple_assign_rhs1(copy);
  if (TREE_CODE(source) == CONSTRUCTOR && CONSTRUCTOR_NELTS(source) == 0)
    return build_zero_cst(place.type);
  if (is_gimple_reg_type(TREE_TYPE(source)))
    return useless_type_conversion_p(place.type, TREE_TYPE(source)) ? unshare_expr(source)
                                                                    : NULL_TREE;
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset(source, &offset);
  if (!base || !offset.is_constant() || TREE_THIS_VOLATILE(source) ||
      get_object_alignment(source) < TYPE_ALIGN(ptr_type_node))
    return NULL_TREE;
  position += offset.to_constant();
  if (TREE_CODE(base) == MEM_REF)
    return raw_reference(place.type, unshare_expr(TREE_OPERAND(base, 0)),
                         position + int_cst_value(TREE_OPERAND(base, 1)));
  return DECL_P(base) ? reference_to({base, position, place.type}) : NULL_TREE;
}

void reload_after(gimple *write, const slot &place, tree mirror) {
  if (!stmt_ends_bb_p(write))
    return emitter::after(write).assign(mirror, reference_to(place));
  for (edge path : successors(gimple_bb(write)))
    emitter::on_edge(path, gimple_location(write)).assign(mirror, reference_to(place));
}

void install_mirror(const slot &place, slot_uses uses) {
  tree mirror = create_tmp_reg(place.type, "mirror");
  tree decl = DECL_P(place.base) ? place.base : SSA_NAME_VAR(place.base);
  emitter::at_entry().assign(mirror, TREE_CODE(decl) == PARM_DECL ? reference_to(place)
                                                                  : build_zero_cst(place.type));
  for (const auto &[copy, position] : uses.copies)
    if (tree value = copied_value(place, copy, position))
      emitter::before(copy).assign(mirror, value);
    else
      uses.writes.push_back(copy);
  for (gimple *write : uses.writes)
    reload_after(write, place, mirror);
  for (gassign *load : uses.loads) {
    gimple_stmt_iterator at = gsi_for_stmt(load);
    gimple_assign_set_rhs_from_tree(&at, mirror);
    update_stmt(gsi_stmt(at));
  }
}

// The assignments whose results reach a marker.
std::vector<gassign *> sources_of_counted_values() {
  std::vector<tree> values;
  for (gcall *call : calls(cfun))
    if (const std::optional<marker> operation = as_marker(call))
      values.push_back(operation->value);
  std::vector<gassign *> sources;
  std::unordered_set<tree> seen;
  for (size_t i = 0; i < values.size(); i++) {
    tree value = strip_displacement(values[i]).base;
    if (TREE_CODE(value) != SSA_NAME || !seen.insert(value).second)
      continue;
    if (auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)))
      for (unsigned argument = 0; argument < gimple_phi_num_args(phi); argument++)
        values.push_back(gimple_phi_arg_def(phi, argument));
    else if (gassign *source = defining_assignment(value))
      sources.push_back(source);
  }
  return sources;
}

using slot_set = std::set<std::pair<tree, HOST_WIDE_INT>>;

// Mirrors the slots that are not yet in TRIED. All walks come before the first change.
bool mirror_new_slots(slot_set &tried) {
  address_walker walker(cfun);
  std::vector<std::pair<slot, slot_uses>> chosen;
  for (const gassign *load : sources_of_counted_values()) {
    const std::optional<slot> place = slot_read_by(load);
    if (!place || tried.size() == max_slots || !tried.emplace(place->base, place->offset).second)
      continue;
    const std::optional<slot_uses> uses = find_uses(*place, walker);
    if (uses && uses->loads.size() + uses->copies.size() > 1)
      chosen.emplace_back(*place, *uses);
  }
  for (const auto &[place, uses] : chosen)
    install_mirror(place, uses);
  if (!chosen.empty())
    finish_edits();
  return !chosen.empty();
}

} // namespace

bool mirror_counted_slots() {
  // A mirror that is filled from another slot makes that one worth mirroring too.
  slot_set tried;
  bool changed = false;
  while (mirror_new_slots(tried))
    changed = true;
  return changed;
}

} // namespace rcopt
