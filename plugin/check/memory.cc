// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/memory.h"

#include "check/ledger.h"

namespace rcopt::check {
namespace {

bool is_private(const path &p, value address) {
  return variable_at(p, address) && !p[address.base].escaped;
}

bool is_parameter(const path &p, value address) {
  return address.is_whole_symbol() && p[address.base].is_argument() && !p[address.base].escaped;
}

template <class Predicate> std::vector<fact> take_facts(path &p, Predicate should_take) {
  const auto rest = std::stable_partition(p.facts.begin(), p.facts.end(),
                                          [&](const fact &known) { return !should_take(known); });
  std::vector<fact> taken(rest, p.facts.end());
  p.facts.erase(rest, p.facts.end());
  return taken;
}

// Removes the cells of the BITS from ADDRESS on, or of its whole object.
std::vector<fact> take_cells(path &p, value address, std::optional<HOST_WIDE_INT> bits = {}) {
  return take_facts(p, [&](const fact &known) {
    const HOST_WIDE_INT offset = known.left.number - address.number;
    return known.is_cell() && known.left.base == address.base &&
           (!bits || (offset >= 0 && offset < *bits));
  });
}

value make_dependent(path &p, value made, provenance source, value owner) {
  if (made.is_whole_symbol() && p[made.base].source == provenance::foreign &&
      p[made.base].operand < 0 && p[made.base].produced == p.current) {
    p[made.base].source = source;
    tie(p, made, owner);
  }
  return made;
}

// ADDRESS moved by a distance that is known only as a function of INDEX.
value at_unknown_offset(path &p, value address, value index) {
  if (address.is_constant())
    return p.fresh();
  tree name = p[address.base].name;
  const bool is_array_of_pointers =
      name && POINTER_TYPE_P(TREE_TYPE(name)) && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(name)));
  if (variable_at(p, address) || (is_parameter(p, address) && is_array_of_pointers))
    escape(p, address);
  const value moved = make_dependent(p, p.memoised(POINTER_PLUS_EXPR, address, index),
                                     provenance::interior, {address.base});
  if (moved.is_whole_symbol())
    p[moved.base].is_item_array |= p[address.base].is_item_array;
  return moved;
}

value offset_by(value address, HOST_WIDE_INT bits) {
  // Wraps round rather than overflows, for a nonsensical offset.
  return {address.base, static_cast<HOST_WIDE_INT>(address.number + (unsigned HOST_WIDE_INT)bits)};
}

value address_of(path &p, tree reference) {
  if (TREE_CODE(reference) == MEM_REF)
    return advance(p, evaluate(p, TREE_OPERAND(reference, 0)),
                   evaluate(p, TREE_OPERAND(reference, 1)));
  if (!handled_component_p(reference))
    return DECL_P(reference) || CONSTANT_CLASS_P(reference) ? p.named(reference) : p.fresh();
  const value outer = address_of(p, TREE_OPERAND(reference, 0));
  tree part = TREE_OPERAND_LENGTH(reference) > 1 ? TREE_OPERAND(reference, 1) : NULL_TREE;
  switch (TREE_CODE(reference)) {
  case COMPONENT_REF:
    if (tree_fits_shwi_p(bit_position(part)))
      return offset_by(outer, int_bit_position(part));
    break;
  case BIT_FIELD_REF:
    return offset_by(outer, evaluate(p, TREE_OPERAND(reference, 2)).number);
  case ARRAY_REF:
    if (tree size = TYPE_SIZE(TREE_TYPE(reference));
        tree_fits_shwi_p(part) && tree_fits_shwi_p(size))
      return offset_by(outer, TREE_INT_CST_LOW(part) * TREE_INT_CST_LOW(size));
    break;
  case VIEW_CONVERT_EXPR:
    return outer;
  default:
    break;
  }
  return at_unknown_offset(p, outer, part && !DECL_P(part) ? evaluate(p, part) : p.fresh());
}

// An access to a field that the models describe, or to one place of such an array.
struct modelled_access {
  value object;
  model::field_role role;
  bool is_one_item;
};

std::optional<modelled_access> find_modelled_access(path &p, tree reference) {
  const bool is_one_item = TREE_CODE(reference) == ARRAY_REF;
  tree field = is_one_item ? TREE_OPERAND(reference, 0) : reference;
  if (TREE_CODE(field) == COMPONENT_REF)
    if (const auto role = model::role_of_field(TREE_OPERAND(field, 1));
        role && role != model::field_role::constructor)
      if (const value object = address_of(p, TREE_OPERAND(field, 0)); object.is_whole_symbol())
        return modelled_access{object, *role, is_one_item};
  return std::nullopt;
}

value load_reference(path &p, tree reference) {
  const value address = address_of(p, reference);
  const value loaded =
      TREE_THIS_VOLATILE(reference) && !is_private(p, address) ? p.fresh() : load(p, address);
  if (!POINTER_TYPE_P(TREE_TYPE(reference)) || address.is_constant())
    return loaded;
  if (p[address.base].is_item_array)
    return make_dependent(p, loaded, provenance::borrowed, {address.base});
  const std::optional<modelled_access> access = find_modelled_access(p, reference);
  if (!access)
    return loaded;
  if (access->is_one_item)
    return make_dependent(p, loaded, provenance::borrowed, access->object);
  make_dependent(p, loaded, provenance::interior, access->object);
  if (loaded.is_whole_symbol())
    p[loaded.base].is_item_array = access->role == model::field_role::items ||
                                   (access->role == model::field_role::elements &&
                                    (p[access->object.base].releases_entries & entry_values));
  return loaded;
}

// `list->items[i] = x` makes the function the owner of what was there.
void note_overwritten_items(path &p, tree target, value address) {
  if (const std::optional<modelled_access> access = find_modelled_access(p, target))
    return change_container(p, access->object, container_change::overwrite);
  symbol_id container = address.base;
  while (container != no_symbol && p[container].is_item_array)
    container = p[container].owner;
  if (container != address.base && container != no_symbol)
    change_container(p, {container}, container_change::overwrite);
}

void assign_aggregate(path &p, tree target) {
  const value address = address_of(p, target);
  tree size = TYPE_SIZE(TREE_TYPE(target));
  if (is_parameter(p, address))
    escape(p, address);
  take_cells(p, address, tree_fits_shwi_p(size) ? std::optional(tree_to_shwi(size)) : std::nullopt);
}

} // namespace

tree variable_at(const path &p, value address) {
  return !address.is_constant() && p[address.base].source == provenance::local
             ? p[address.base].constant
             : NULL_TREE;
}

bool is_private_cell(const path &p, const fact &known) {
  return known.is_cell() && is_private(p, known.left);
}

bool is_parameter_cell(const path &p, const fact &known) {
  return known.is_cell() && is_parameter(p, known.left);
}

value advance(path &p, value address, value bytes) {
  if (!bytes.is_constant())
    return at_unknown_offset(p, address, bytes);
  return offset_by(address, (unsigned HOST_WIDE_INT)bytes.number * BITS_PER_UNIT);
}

value evaluate(path &p, tree operand) {
  switch (TREE_CODE(operand)) {
  case SSA_NAME:
    return p.value_of(operand);
  case INTEGER_CST:
    return value::constant(TREE_INT_CST_LOW(operand));
  case REAL_CST:
    return p.named(operand);
  case ADDR_EXPR:
    return address_of(p, TREE_OPERAND(operand, 0));
  default:
    if (!DECL_P(operand) && !REFERENCE_CLASS_P(operand))
      return p.fresh();
    if (is_gimple_reg_type(TREE_TYPE(operand)))
      return load_reference(p, operand);
    // The copy of a whole struct is not followed.
    if (const value address = address_of(p, operand); variable_at(p, address))
      flush_variable(p, address);
    else
      escape(p, address);
    return p.fresh();
  }
}

void assign(path &p, tree target, value given) {
  if (TREE_CODE(target) == SSA_NAME)
    return p.bind(target, given);
  if (!is_gimple_reg_type(TREE_TYPE(target)))
    return assign_aggregate(p, target);
  const value address = address_of(p, target);
  note_overwritten_items(p, target, address);
  // `op->ob_refcnt++`: a count that is changed by hand is usually the first member.
  if (address.is_whole_symbol() && INTEGRAL_TYPE_P(TREE_TYPE(target)) &&
      TREE_CODE(target) == COMPONENT_REF && !variable_at(p, address))
    untrack(p, address.base);
  store(p, address, given);
}

void end_lifetime(path &p, tree target) {
  if (DECL_P(target)) {
    const value address = p.named(target);
    take_cells(p, address);
    p[address.base].escaped = false;
  }
}

value load(path &p, value address) {
  if (address.is_constant())
    return p.fresh();
  const bool is_first_read = !p.find(MEM_REF, address);
  const value loaded = p.memoised(MEM_REF, address, {});
  if (is_first_read && is_parameter(p, address))
    p[loaded.base].operand = pointee_of(p[address.base].operand);
  // What an unknown call wrote into a variable goes with its result in ways that are not known.
  else if (is_first_read && variable_at(p, address))
    untrack(p, loaded.base);
  return loaded;
}

void store(path &p, value address, value given) {
  const bool is_followed = is_private(p, address);
  if (!is_followed && !given.is_constant()) {
    if (given.is_whole_symbol() && !variable_at(p, given))
      p[given.base].spare += !p[given.base].escaped;
    else
      escape(p, given);
  }
  if (address.is_constant())
    return;
  for (const fact &old : take_cells(p, address, 1))
    if (old.writer && !is_followed && old.result.is_whole_symbol() && p[old.result.base].spare > 0)
      p[old.result.base].spare--;
  p.learn(MEM_REF, address, {}, given);
  p.facts.back().writer = p.current;
  if (is_followed && POINTER_TYPE_P(TREE_TYPE(variable_at(p, address))))
    p.christen(given, variable_at(p, address));
}

void flush_variable(path &p, value address) {
  if (variable_at(p, address))
    for (const fact &cell : take_cells(p, address))
      escape(p, cell.result);
}

void escape(path &p, value pointer) {
  if (pointer.is_constant())
    return;
  if (p[pointer.base].is_item_array)
    change_container(p, {pointer.base}, container_change::overwrite);
  if (p[pointer.base].source == provenance::interior)
    return;
  const bool was_parameter = is_parameter(p, {pointer.base});
  untrack(p, pointer.base);
  flush_variable(p, pointer);
  const auto may_be_taken = [&](const fact &known) {
    return known.is_cell() && known.left.base == pointer.base &&
           (known.writer || (was_parameter && known.left.number == 0));
  };
  for (const fact &cell : take_facts(p, may_be_taken))
    if (!cell.writer)
      escape(p, cell.result);
    else
      keep(p, cell.result, {});
}

void forget_shared_memory(path &p) {
  const auto may_be_replaced = [&](const fact &known) {
    if (!known.is_cell() || is_private_cell(p, known) || is_parameter_cell(p, known))
      return false;
    const symbol *it = known.result.is_constant() ? nullptr : &p[known.result.base];
    return known.writer || (it && (it->dead || it->held < 0));
  };
  for (const fact &cell : take_facts(p, may_be_replaced))
    if (cell.writer)
      keep(p, cell.result, {});
}

void forget_iteration(path &p, int header_position) {
  const auto is_stale = [&](const fact &known) {
    return known.position >= header_position && !is_private_cell(p, known) &&
           !is_parameter_cell(p, known);
  };
  // The next load gives another symbol, whose release would not match this one's retain.
  for (const fact &known : take_facts(p, is_stale))
    if (known.is_cell() && known.result.is_whole_symbol() &&
        p[known.result.base].source == provenance::foreign && p[known.result.base].held != 0 &&
        !known.writer)
      untrack(p, known.result.base);
}

} // namespace rcopt::check
