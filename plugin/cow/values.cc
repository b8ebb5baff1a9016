// SPDX-License-Identifier: GPL-3.0-or-later
// The numbering is optimistic. It assumes that each PHI of a loop header keeps its first value,
// numbers the region, drops the assumptions that the back edges refute, and starts again.
#include "cow/values.h"

#include "cow/checks.h"
#include "cow/storage.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

// After this many rounds, every PHI of a loop header is taken to change.
constexpr int max_numbering_rounds = 12;
// The cursor of `p = p->next` looks like a carried load, but like another one in each round.
constexpr int max_wrong_guesses = 2;

bool is_numbered_type(tree type) {
  return POINTER_TYPE_P(type) ||
         (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= HOST_BITS_PER_WIDE_INT);
}

// Equal for types that differ at most by a useless conversion.
HOST_WIDE_INT type_key(tree type) {
  if (POINTER_TYPE_P(type))
    return -1 - TYPE_ADDR_SPACE(TREE_TYPE(type));
  return (TYPE_PRECISION(type) * 2 + TYPE_UNSIGNED(type)) * 2 + (TREE_CODE(type) == BOOLEAN_TYPE);
}

} // namespace

edge edge_for(basic_block block, bool outcome) {
  edge first = EDGE_SUCC(block, 0);
  return bool(first->flags & EDGE_TRUE_VALUE) == outcome ? first : EDGE_SUCC(block, 1);
}

numbering::numbering(const region &paths, interference &memory,
                     const std::unordered_set<tree> &uncarried)
    : m_region(paths), m_memory(memory) {
  for (basic_block block : paths.blocks())
    for (gimple *stmt : statements(block))
      if (gimple_vdef(stmt))
        m_writers.push_back(stmt);
  int round = 0;
  do
    number_blocks();
  while (revise_assumptions(uncarried, ++round >= max_numbering_rounds));
  find_twins_and_decisions();
}

value_id numbering::intern(const key &identity, const value &fresh) {
  const auto [entry, is_new] = m_by_key.try_emplace(identity, m_values.size());
  if (is_new)
    m_values.push_back(fresh);
  return entry->second;
}

value_id numbering::leaf(tree name, stability stable) {
  key identity = {TREE_CODE(name), HOST_WIDE_INT(stable)};
  if (TREE_CODE(name) == SSA_NAME)
    identity.push_back(SSA_NAME_VERSION(name));
  else if (TREE_CODE(name) == INTEGER_CST && is_numbered_type(TREE_TYPE(name)))
    identity.insert(identity.end(),
                    {type_key(TREE_TYPE(name)), HOST_WIDE_INT(TREE_INT_CST_LOW(name))});
  else if (TREE_CODE(name) == ADDR_EXPR && DECL_P(TREE_OPERAND(name, 0)))
    identity.push_back(DECL_UID(TREE_OPERAND(name, 0)));
  else
    identity.push_back(reinterpret_cast<intptr_t>(name));
  return intern(identity, {value::kind::leaf, stable, name});
}

value_id numbering::displace(value_id base, HOST_WIDE_INT bytes) {
  if (m_values[base].what == value::kind::displaced)
    return displace(m_values[base].operands[0],
                    HOST_WIDE_INT((unsigned HOST_WIDE_INT)bytes + m_values[base].offset));
  if (bytes == 0)
    return base;
  return intern({ERROR_MARK, base, bytes},
                {value::kind::displaced, m_values[base].stable, NULL_TREE, nullptr, {base}, bytes});
}

value_id numbering::computed(const key &identity, gimple *sample, stability limit) {
  value fresh = {value::kind::computed, limit, NULL_TREE, sample};
  fresh.names = operands(sample);
  for (tree name : fresh.names) {
    fresh.operands.push_back(of(name));
    const value &operand = m_values[fresh.operands.back()];
    fresh.stable = std::max(fresh.stable, operand.stable);
    fresh.from_bookkeeping |= operand.from_bookkeeping;
  }
  if (gimple_vuse(sample))
    fresh.from_bookkeeping = m_memory.kind_of(sample) != load_kind::other;
  return intern(identity, fresh);
}

value_id numbering::of(tree operand) {
  if (const auto known = m_by_name.find(operand); known != m_by_name.end())
    return known->second;
  key indices;
  if (TREE_CODE(operand) == ADDR_EXPR)
    if (const auto address = split_address(TREE_OPERAND(operand, 0), indices);
        address && indices.empty())
      return *address;
  return leaf(operand, stability::invariant);
}

// The address of REFERENCE without its variable array indices and odd bits, which go to INDICES.
std::optional<value_id> numbering::split_address(tree reference, key &indices) {
  HOST_WIDE_INT bits = 0;
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0)) {
    const tree_code code = TREE_CODE(reference);
    if (code == COMPONENT_REF && tree_fits_shwi_p(bit_position(TREE_OPERAND(reference, 1))))
      bits += int_bit_position(TREE_OPERAND(reference, 1));
    else if (code == BIT_FIELD_REF)
      bits += tree_to_shwi(TREE_OPERAND(reference, 2));
    else if (code == ARRAY_REF && integer_zerop(array_ref_low_bound(reference)) &&
             tree_fits_shwi_p(array_ref_element_size(reference)))
      indices.insert(indices.end(), {of(TREE_OPERAND(reference, 1)),
                                     tree_to_shwi(array_ref_element_size(reference))});
    else
      return std::nullopt;
  }
  if (bits % BITS_PER_UNIT)
    indices.push_back(bits % BITS_PER_UNIT);
  if (DECL_P(reference))
    return displace(leaf(build_fold_addr_expr(reference), stability::invariant),
                    bits / BITS_PER_UNIT);
  if (TREE_CODE(reference) != MEM_REF)
    return std::nullopt;
  return displace(displace(of(TREE_OPERAND(reference, 0)), bits / BITS_PER_UNIT),
                  mem_ref_offset(reference).force_shwi().to_constant());
}

// The last virtual definition up to MEMORY that matters to LOAD, or null if the region has none.
tree numbering::last_change(tree memory, gimple *load, std::unordered_map<tree, tree> &merges) {
  gimple *definition = SSA_NAME_DEF_STMT(memory);
  while (m_region.contains(gimple_bb(definition)) && !is_a<gphi *>(definition)) {
    if (m_memory.may_change(definition, load))
      return gimple_vdef(definition);
    definition = SSA_NAME_DEF_STMT(gimple_vuse(definition));
  }
  if (!m_region.contains(gimple_bb(definition)) || gimple_bb(definition) == m_region.entry())
    return NULL_TREE;
  tree merged = gimple_phi_result(definition);
  if (!merges.try_emplace(merged, merged).second)
    return merges[merged];
  std::optional<tree> common;
  for (edge in : m_region.edges_into(gimple_bb(definition))) {
    if (m_region.is_back_edge(in))
      return merged;
    tree change = last_change(PHI_ARG_DEF_FROM_EDGE(definition, in), load, merges);
    if (common && *common != change)
      return merged;
    common = change;
  }
  return merges[merged] = *common;
}

std::pair<tree, stability> numbering::memory_seen_by(gimple *load) {
  auto [state, is_new] = m_memory_states.try_emplace(load, NULL_TREE, stability::invariant);
  if (is_new && std::any_of(m_writers.begin(), m_writers.end(),
                            [&](gimple *writer) { return m_memory.may_change(writer, load); })) {
    std::unordered_map<tree, tree> merges;
    tree change = last_change(gimple_vuse(load), load, merges);
    state->second = {change, change ? stability::varying : stability::first_iteration};
  }
  return state->second;
}

// The address of the handle or header whose field LOAD reads at ADDRESS.
std::optional<value_id> numbering::object_around(gimple *load, value_id address) {
  const load_kind kind = m_memory.kind_of(load);
  if (kind == load_kind::handle)
    return displace(address, -int_byte_position(field_accessed_by(gimple_assign_rhs1(load)).decl));
  if (kind != load_kind::header && kind != load_kind::count)
    return std::nullopt;
  return m_values[address].what == value::kind::displaced ? m_values[address].operands[0] : address;
}

std::optional<value_id> numbering::number_load(gimple *stmt) {
  tree source = is_gimple_call(stmt) ? count_in_memory(stmt) : gimple_assign_rhs1(stmt);
  key identity;
  const std::optional<value_id> address = split_address(source, identity);
  if (!address || reverse_storage_order_for_component_p(source) ||
      (TREE_CODE(source) == MEM_REF && REF_REVERSE_STORAGE_ORDER(source)))
    return std::nullopt;
  const bool indexed = identity.size() > 1;
  // A container may reach one of its fields through several members of a union.
  const alias_set_type read_as =
      m_memory.kind_of(stmt) == load_kind::handle ? 0 : get_alias_set(source);
  const auto [change, stable] = memory_seen_by(stmt);
  identity.insert(identity.begin(),
                  {MEM_REF, type_key(TREE_TYPE(source)), *address, read_as, is_count_load(stmt),
                   is_ordered(stmt), change ? SSA_NAME_VERSION(change) : 0, HOST_WIDE_INT(stable)});
  const value_id id = m_loads[stmt] = computed(identity, stmt, stable);
  if (const auto object = indexed ? std::nullopt : object_around(stmt, *address))
    m_values[id].object = object;
  return id;
}

std::optional<value_id> numbering::number_operation(gassign *stmt) {
  const tree_code code = gimple_assign_rhs_code(stmt);
  tree first = gimple_assign_rhs1(stmt);
  tree second = gimple_assign_rhs2(stmt);
  key identity = {code, type_key(TREE_TYPE(gimple_assign_lhs(stmt)))};
  if (code == SSA_NAME || code == INTEGER_CST)
    return of(first);
  if (code == POINTER_PLUS_EXPR && TREE_CODE(second) == INTEGER_CST)
    return displace(of(first), int_cst_value(second));
  if (code == ADDR_EXPR) {
    key indices;
    const auto address = split_address(TREE_OPERAND(first, 0), indices);
    if (!address || indices.empty())
      return address;
    identity.push_back(*address);
    identity.insert(identity.end(), indices.begin(), indices.end());
    return computed(identity, stmt, stability::invariant);
  }
  if (gimple_assign_single_p(stmt) || gimple_num_ops(stmt) > 3 ||
      !is_numbered_type(TREE_TYPE(first)))
    return std::nullopt;
  identity.push_back(of(first));
  if (second)
    identity.push_back(of(second));
  if (second && commutative_tree_code(code))
    std::sort(identity.end() - 2, identity.end());
  return computed(identity, stmt, stability::invariant);
}

void numbering::number_statement(gimple *stmt) {
  if (auto *test = dyn_cast<gcond *>(stmt))
    return number_condition(test);
  tree result = gimple_get_lhs(stmt);
  std::optional<value_id> id;
  if (result && TREE_CODE(result) == SSA_NAME && is_numbered_type(TREE_TYPE(result)) &&
      !gimple_has_volatile_ops(stmt) && !stmt_could_throw_p(cfun, stmt)) {
    if (is_count_load(stmt) || (gimple_assign_load_p(stmt) && gimple_vuse(stmt)))
      id = number_load(stmt);
    else if (auto *operation = dyn_cast<gassign *>(stmt))
      id = number_operation(operation);
  }
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND(result, stmt, iterator, SSA_OP_DEF) {
    m_by_name[result] = id ? *id : leaf(result, stability::varying);
  }
}

// Every comparison becomes `a == b` or `a < b`, or the opposite of one.
void numbering::number_condition(gcond *test) {
  if (!is_numbered_type(TREE_TYPE(gimple_cond_lhs(test))))
    return;
  const tree_code code = gimple_cond_code(test);
  const bool equality = code == EQ_EXPR || code == NE_EXPR;
  value_id left = of(gimple_cond_lhs(test));
  value_id right = of(gimple_cond_rhs(test));
  m_compared[test] = {left, right};
  if (equality ? left > right : code == GT_EXPR || code == LE_EXPR)
    std::swap(left, right);
  const value_id id = computed({COND_EXPR, equality, left, right}, test, stability::invariant);
  m_conditions[gimple_bb(test)] = {id, code == EQ_EXPR || code == LT_EXPR || code == GT_EXPR};
}

std::optional<value_id> numbering::common_argument(gphi *phi, bool on_back_edges) {
  std::optional<value_id> common;
  for (edge in : m_region.edges_into(gimple_bb(phi))) {
    if (m_region.is_back_edge(in) != on_back_edges)
      continue;
    const value_id argument = of(PHI_ARG_DEF_FROM_EDGE(phi, in));
    if (common && *common != argument)
      return std::nullopt;
    common = argument;
  }
  return common;
}

void numbering::number_phi(gphi *phi) {
  tree result = gimple_phi_result(phi);
  const bool changes = m_changing.count(result);
  std::optional<value_id> id;
  if (gimple_bb(phi) == m_region.entry())
    id = leaf(result, changes ? stability::first_iteration : stability::invariant);
  else if (!changes)
    id = common_argument(phi, false);
  for (const carried_load &carried : m_carried)
    if (carried.phi == result)
      id = carried.load;
  m_by_name[result] = id ? *id : leaf(result, stability::varying);
}

void numbering::number_blocks() {
  for (basic_block block : m_region.blocks()) {
    for (gphi *phi : phis(block))
      number_phi(phi);
    for (gimple *stmt : statements(block))
      number_statement(stmt);
  }
}

bool numbering::can_carry(value_id id) const {
  const value &load = m_values[id];
  return load.sample && gimple_assign_load_p(load.sample) && load.from_bookkeeping &&
         load.stable == stability::invariant && !is_count_load(load.sample) &&
         std::none_of(m_carried.begin(), m_carried.end(),
                      [&](const carried_load &other) { return other.load == id; });
}

// Returns whether an assumption was wrong.
bool numbering::revise_assumptions(const std::unordered_set<tree> &uncarried, bool give_up) {
  bool revised = false;
  m_carried.clear();
  for (basic_block block : m_region.blocks()) {
    const std::vector<edge> ins = m_region.edges_into(block);
    if (std::none_of(ins.begin(), ins.end(), [&](edge in) { return m_region.is_back_edge(in); }))
      continue;
    for (gphi *phi : phis(block)) {
      tree result = gimple_phi_result(phi);
      if (m_changing.count(result))
        continue;
      const auto next = common_argument(phi, true);
      const bool holds = !give_up && next == of(result);
      revised |= !holds;
      if (!give_up && block == m_region.entry() && next && can_carry(*next) &&
          !uncarried.count(result) && (holds || ++m_wrong_guesses[result] <= max_wrong_guesses))
        m_carried.push_back({result, *next});
      else if (!holds || (block == m_region.entry() && m_values[*next].name != result)) {
        m_changing.insert(result);
        revised = true;
      }
    }
  }
  return revised;
}

void numbering::find_twins_and_decisions() {
  std::unordered_map<value_id, std::vector<gimple *>> leaders;
  std::unordered_map<value_id, std::vector<std::pair<basic_block, bool>>> facts;
  for (basic_block block : m_region.blocks()) {
    if (const std::vector<edge> ins = m_region.edges_into(block);
        ins.size() == 1 && block != m_region.entry())
      if (const auto passed = condition_of(ins[0]->src))
        facts[passed->test].emplace_back(block, edge_for(ins[0]->src, passed->sense) == ins[0]);
    for (gimple *stmt : statements(block))
      if (const auto id = loaded_by(stmt)) {
        for (gimple *leader : leaders[*id])
          if (m_region.dominates(gimple_bb(leader), block))
            m_twins[stmt] = leader;
        if (!m_twins.count(stmt))
          leaders[*id].push_back(stmt);
      }
    const auto ending = condition_of(block);
    if (!ending)
      continue;
    for (const auto &[from, truth] : facts[ending->test])
      if (m_region.dominates(from, block))
        m_decided[block] = edge_for(block, truth == ending->sense);
    gcond *test = ending_condition(block);
    const auto [left, right] = operands_of(test);
    const tree_code code = gimple_cond_code(test);
    tree a = left == right ? integer_zero_node : m_values[left].name;
    tree b = left == right ? integer_zero_node : m_values[right].name;
    if (a && b && TREE_CODE(a) == INTEGER_CST && TREE_CODE(b) == INTEGER_CST)
      m_decided[block] = edge_for(block, integer_onep(fold_build2(code, boolean_type_node, a, b)));
  }
}

std::optional<value_id> numbering::loaded_by(const gimple *stmt) const {
  const auto found = m_loads.find(stmt);
  return found == m_loads.end() ? std::nullopt : std::optional(found->second);
}

std::optional<condition> numbering::condition_of(basic_block block) const {
  const auto found = m_conditions.find(block);
  return found == m_conditions.end() ? std::nullopt : std::optional(found->second);
}

gimple *numbering::earlier_twin(const gimple *load) const {
  const auto found = m_twins.find(load);
  return found == m_twins.end() ? nullptr : found->second;
}

edge numbering::decided_edge(basic_block block) const {
  const auto found = m_decided.find(block);
  return found == m_decided.end() ? nullptr : found->second;
}

} // namespace rcopt::cow
