// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/state.h"

#include "unbox/webs.h"

namespace rcopt::unbox {
namespace {

constexpr int max_scalar_bytes = 16;

bool has_no_padding(tree type) {
  return !INTEGRAL_TYPE_P(type) || TYPE_PRECISION(type) == int_size_in_bytes(type) * BITS_PER_UNIT;
}

bool can_be_read_as(tree stored, tree type) {
  return useless_type_conversion_p(type, stored) ||
         (has_no_padding(stored) && has_no_padding(type));
}

// Puts a constant of TYPE together from the bytes of the constants that overlap it.
std::optional<value> read_bytes(const object &source, HOST_WIDE_INT offset, tree type) {
  const HOST_WIDE_INT size = int_size_in_bytes(type);
  std::array<unsigned char, max_scalar_bytes> bytes = {}, piece = {};
  HOST_WIDE_INT covered = 0;
  for (const auto &[start, stored] : source.cells) {
    const HOST_WIDE_INT first = std::max(start, offset);
    const HOST_WIDE_INT end = std::min(start + stored.size, offset + size);
    if (first >= end)
      continue;
    if (!stored.content.is_integer() ||
        native_encode_expr(stored.content.scalar, piece.data(), piece.size()) != stored.size)
      return std::nullopt;
    std::copy_n(&piece[first - start], end - first, &bytes[first - offset]);
    covered += end - first;
  }
  if (covered < size && !(source.origin && source.origin->allocator->zeroes))
    return std::nullopt;
  tree constant = native_interpret_expr(type, bytes.data(), size);
  return constant ? std::optional(value{constant}) : std::nullopt;
}

bool is_bit_field(tree reference) {
  return TREE_CODE(reference) == BIT_FIELD_REF || contains_bitfld_component_ref_p(reference);
}

} // namespace

bool value::operator==(const value &other) const {
  if (scalar && other.scalar)
    return operand_equal_p(scalar, other.scalar);
  return scalar == other.scalar && object == other.object && offset == other.offset;
}

std::optional<value> object::read(HOST_WIDE_INT offset, tree type) const {
  const HOST_WIDE_INT size = int_size_in_bytes(type);
  if (gone || kind || size <= 0 || size > max_scalar_bytes || offset < 0 ||
      (origin && offset + size > origin->size))
    return std::nullopt;
  const auto found = cells.find(offset);
  if (found == cells.end() || found->second.size != size || found->second.content.is_integer())
    return read_bytes(*this, offset, type);
  const value &content = found->second.content;
  if (content.is_register())
    return can_be_read_as(TREE_TYPE(content.scalar), type) ? std::optional(content) : std::nullopt;
  const bool same_type = content.scalar ? useless_type_conversion_p(type, TREE_TYPE(content.scalar))
                                        : content.is_address() && POINTER_TYPE_P(type);
  return same_type ? std::optional(content) : std::nullopt;
}

bool object::write(HOST_WIDE_INT offset, HOST_WIDE_INT size, const value &content) {
  if (gone || kind || size <= 0 || offset < 0 || (origin && offset + size > origin->size))
    return false;
  for (const auto &[start, stored] : cells)
    if (start < offset + size && offset < start + stored.size &&
        (start < offset || start + stored.size > offset + size))
      return false;
  cells.erase(cells.lower_bound(offset), cells.lower_bound(offset + size));
  cells[offset] = {size, content};
  return true;
}

void object::destroy() {
  *this = {origin, node, true};
}

void object::release() {
  if (--count <= 0 && !kind->shared && !kind->is_singleton)
    destroy();
}

value frame::operator[](tree operand) const {
  if (TREE_CODE(operand) == SSA_NAME) {
    const auto found = names.find(SSA_NAME_VERSION(operand));
    return found == names.end() ? value() : found->second;
  }
  if (TREE_CODE(operand) == ADDR_EXPR)
    if (const std::optional<value> place = locate(TREE_OPERAND(operand, 0)))
      return *place;
  return is_gimple_ip_invariant(operand) ? value{operand} : value();
}

void frame::set(tree name, const value &content) {
  if (!name || TREE_CODE(name) != SSA_NAME)
    return;
  if (content.is_known())
    names[SSA_NAME_VERSION(name)] = content;
  else
    names.erase(SSA_NAME_VERSION(name));
}

std::optional<value> frame::locate(tree reference) const {
  poly_int64 distance;
  tree base = get_addr_base_and_unit_offset(reference, &distance);
  if (!base || !distance.is_constant() || is_bit_field(reference) ||
      reverse_storage_order_for_component_p(reference))
    return std::nullopt;
  if (DECL_P(base) && locals.count(DECL_UID(base)))
    return value::address(locals.at(DECL_UID(base)), distance.to_constant());
  if (TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
    return std::nullopt;
  value place = (*this)[TREE_OPERAND(base, 0)];
  place.offset += distance.to_constant() + mem_ref_offset(base).force_shwi().to_constant();
  return place.is_address() ? std::optional(place) : std::nullopt;
}

void state::collect() {
  heap kept;
  std::map<int, int> new_position;
  const auto renumber = [&](int position) {
    const auto [entry, is_new] = new_position.try_emplace(position, kept.size());
    if (is_new)
      kept.push_back(objects[position]);
    return entry->second;
  };
  for (auto &[version, content] : values.names)
    if (content.is_address())
      content.object = renumber(content.object);
  for (size_t i = 0; i < kept.size(); i++) {
    std::map<HOST_WIDE_INT, cell> cells = kept[i].cells;
    for (auto &[offset, stored] : cells)
      if (stored.content.is_address())
        stored.content.object = renumber(stored.content.object);
    kept[i].cells = cells;
  }
  objects = kept;
}

std::set<int> state::connected(std::set<int> roots) const {
  for (size_t before = 0; before != roots.size();) {
    before = roots.size();
    for (size_t holder = 0; holder < objects.size(); holder++)
      for (const auto &[offset, stored] : objects[holder].cells)
        if (stored.content.is_address() &&
            (roots.count(holder) || roots.count(stored.content.object)))
          roots.insert({int(holder), stored.content.object});
  }
  return roots;
}

void state_keys::append(key &result, const value &content, bool with_integers) {
  enum form { address, variable, constant };
  if (content.is_address()) {
    result.insert(result.end(), {address, content.object, content.offset});
  } else if (content.is_register() || (content.is_integer() && !with_integers)) {
    tree type = TREE_TYPE(content.scalar);
    const HOST_WIDE_INT traits = with_integers ? TYPE_PRECISION(type) : 0;
    result.insert(result.end(), {variable, TYPE_MODE(type), traits});
  } else {
    const auto same = [&](tree known) { return operand_equal_p(known, content.scalar); };
    const size_t id =
        std::find_if(m_constants.begin(), m_constants.end(), same) - m_constants.begin();
    if (id == m_constants.size())
      m_constants.push_back(content.scalar);
    result.insert(result.end(), {constant, HOST_WIDE_INT(id), 0});
  }
}

state_keys::key state_keys::compute(const state &known, bool with_integers) {
  key result = {known.resting};
  for (const auto &[version, content] : known.values.names)
    if (with_integers || content.is_address()) {
      result.push_back(version);
      append(result, content, true);
    }
  for (const object &box : known.objects) {
    result.insert(result.end(), {-1, box.gone});
    if (box.gone)
      continue;
    const site &origin = *box.origin;
    result.insert(result.end(), {origin.web, origin.size, box.count, box.floating,
                                 box.stale_since != nullptr, box.lent != NULL_TREE});
    if (box.kind)
      result.insert(result.end(), {box.kind->family->index, box.kind->index});
    else
      result.push_back(DECL_UID(origin.function));
    for (const auto &[offset, stored] : box.cells) {
      result.insert(result.end(), {offset, stored.size});
      append(result, stored.content, with_integers);
    }
  }
  return result;
}

} // namespace rcopt::unbox
