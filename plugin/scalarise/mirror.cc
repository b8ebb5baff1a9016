// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/mirror.h"

#include "analysis/identity.h"
#include "analysis/markers.h"
#include "analysis/private-slots.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// The most slots that one call of `mirror_counted_slots` looks at.
constexpr size_t max_slots = 256;

tree reference_to(const slot &place) {
  return raw_reference(
      place.type, DECL_P(place.base) ? build_fold_addr_expr(place.base) : place.base, place.offset);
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
  emitter::at_entry().assign(mirror, place.is_parameter() ? reference_to(place)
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
    const std::optional<slot> place =
        gimple_assign_load_p(load)
            ? private_slot_at(gimple_assign_rhs1(load), TREE_TYPE(gimple_assign_lhs(load)))
            : std::nullopt;
    if (!place || tried.size() == max_slots || !tried.emplace(place->base, place->offset).second)
      continue;
    const std::optional<slot_uses> uses = find_slot_uses(*place, walker);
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
