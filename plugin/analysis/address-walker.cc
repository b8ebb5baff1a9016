// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/address-walker.h"

#include "support/names.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// The most statements that one walk visits.
constexpr unsigned max_visits = 20000;

using use_kind = address_use::kind;

// A variable, or an SSA pointer into the object.
struct origin {
  tree base;
  byte_offset offset;
  bool certain;
};

byte_offset operator+(byte_offset a, byte_offset b) {
  HOST_WIDE_INT sum;
  return a && b && !__builtin_add_overflow(*a, *b, &sum) ? byte_offset(sum) : std::nullopt;
}

byte_offset constant_offset(tree value) {
  return cst_and_fits_in_hwi(value) ? byte_offset(int_cst_value(value)) : std::nullopt;
}

// The variable or pointer through which the memory reference REF reaches memory.
tree root_of(tree ref) {
  if (TREE_CODE(ref) == WITH_SIZE_EXPR)
    ref = TREE_OPERAND(ref, 0);
  while (handled_component_p(ref))
    ref = TREE_OPERAND(ref, 0);
  if (TREE_CODE(ref) != MEM_REF && TREE_CODE(ref) != TARGET_MEM_REF)
    return DECL_P(ref) ? ref : NULL_TREE;
  tree pointer = TREE_OPERAND(ref, 0);
  return TREE_CODE(pointer) == ADDR_EXPR ? root_of(TREE_OPERAND(pointer, 0)) : pointer;
}

struct extent {
  byte_offset start;
  byte_offset size;
  // False if the reference lies somewhere within the extent, as with a variable index.
  bool exact = false;
};

// The bytes that REF may touch, counted from its root.
extent extent_of(tree ref) {
  if (TREE_CODE(ref) == WITH_SIZE_EXPR)
    return {};
  poly_int64 bit_start, bit_size, max_bits;
  bool reversed;
  tree base = get_ref_base_and_extent(ref, &bit_start, &bit_size, &max_bits, &reversed);
  HOST_WIDE_INT start, bits;
  if (TREE_CODE(base) == TARGET_MEM_REF || !bit_start.is_constant(&start))
    return {};
  extent result;
  result.start = start >> LOG2_BITS_PER_UNIT;
  if (TREE_CODE(base) == MEM_REF)
    result.start = result.start + constant_offset(TREE_OPERAND(base, 1));
  if (known_size_p(max_bits) && max_bits.is_constant(&bits))
    result.size = CEIL((start & (BITS_PER_UNIT - 1)) + bits, BITS_PER_UNIT);
  result.exact = known_eq(bit_size, max_bits) && result.size;
  return result;
}

class walk_state {
public:
  explicit walk_state(const address_walker::client &judge) : m_judge(judge) {}

  walk_result run(const origin &start, const std::vector<gimple *> &first_users) {
    m_seen.insert(start.base);
    visit_all(start, first_users);
    while (!m_pending.empty()) {
      const origin next = m_pending.front();
      m_pending.pop_front();
      visit_all(next, users(next.base));
    }
    return m_result;
  }

private:
  void visit_all(const origin &from, const std::vector<gimple *> &stmts) {
    m_from = from;
    for (gimple *stmt : stmts) {
      if (m_result.fate >= address_fate::pointer_escape)
        return;
      m_stmt = stmt;
      if (++m_visits > max_visits)
        note(address_fate::unknown);
      else
        visit();
    }
  }

  void visit() {
    if (auto *assignment = dyn_cast<gassign *>(m_stmt))
      visit_assignment(assignment);
    else if (auto *call = dyn_cast<gcall *>(m_stmt))
      visit_call(call);
    else if (is_a<gphi *>(m_stmt))
      follow(gimple_phi_result(m_stmt), {NULL_TREE, std::nullopt, false});
    else if (auto *exit = dyn_cast<greturn *>(m_stmt)) {
      visit_memory(gimple_return_retval(exit), use_kind::load);
      visit_pointer(gimple_return_retval(exit), use_kind::returned);
    } else if (is_a<gcond *>(m_stmt))
      report(use_of(use_kind::comparison, m_from));
    else
      report(use_of(is_a<gasm *>(m_stmt) ? use_kind::asm_operand : use_kind::other, m_from));
  }

  void visit_assignment(gassign *stmt) {
    tree target = gimple_assign_lhs(stmt);
    visit_memory(target, gimple_clobber_p(stmt) ? use_kind::end_of_life : use_kind::store);
    if (gimple_assign_rhs_code(stmt) == CONSTRUCTOR && !gimple_store_p(stmt))
      return void(report(use_of(use_kind::other, m_from)));
    for (unsigned i = 1; i < gimple_num_ops(stmt); i++) {
      tree operand = gimple_op(stmt, i);
      visit_memory(operand, use_kind::load);
      if (const std::optional<origin> pointer = as_pointer(operand))
        visit_assigned_pointer(stmt, *pointer);
      else if (handled_component_p(operand) && TREE_OPERAND(operand, 0) == m_from.base &&
               TREE_CODE(m_from.base) == SSA_NAME)
        report(use_of(use_kind::integer_cast, m_from));
    }
  }

  void visit_assigned_pointer(gassign *stmt, origin pointer) {
    tree target = gimple_assign_lhs(stmt);
    const tree_code code = gimple_assign_rhs_code(stmt);
    if (TREE_CODE(target) != SSA_NAME) {
      tree holder = root_of(target);
      const bool local = holder && auto_var_p(holder);
      report(use_of(local ? use_kind::captured : use_kind::stored, pointer));
    } else if (TREE_CODE_CLASS(code) == tcc_comparison || code == POINTER_DIFF_EXPR)
      report(use_of(use_kind::comparison, pointer));
    else if (!POINTER_TYPE_P(TREE_TYPE(target)))
      report(use_of(use_kind::integer_cast, pointer));
    else if (gimple_assign_single_p(stmt) || CONVERT_EXPR_CODE_P(code))
      follow(target, pointer);
    else if (code == POINTER_PLUS_EXPR)
      follow(target, {NULL_TREE, pointer.offset + constant_offset(gimple_assign_rhs2(stmt)),
                      pointer.certain});
    else
      follow(target, {NULL_TREE, std::nullopt, false});
  }

  void visit_call(gcall *call) {
    tree result = gimple_call_lhs(call);
    visit_memory(result, use_kind::store);
    // The callee builds such a result in place, so it learns the address.
    if (result && gimple_call_return_slot_opt_p(call) && TREE_ADDRESSABLE(TREE_TYPE(result)) &&
        root_of(result) == m_from.base)
      visit_return_slot(result);
    visit_pointer(gimple_call_fn(call), use_kind::other);
    visit_pointer(gimple_call_chain(call), use_kind::stored);
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
      visit_memory(gimple_call_arg(call, i), use_kind::load);
      if (const std::optional<origin> pointer = as_pointer(gimple_call_arg(call, i)))
        visit_argument(call, i, *pointer);
    }
  }

  void visit_return_slot(tree slot) {
    const extent bytes = extent_of(slot);
    const origin pointer = {slot, bytes.exact ? m_from.offset + bytes.start : std::nullopt,
                            m_from.certain};
    report(use_of(use_kind::return_slot, pointer));
  }

  void visit_argument(gcall *call, unsigned position, const origin &pointer) {
    address_use use = use_of(use_kind::call_argument, pointer);
    use.argument = position;
    const use_verdict verdict = m_judge(use);
    tree result = gimple_call_lhs(call);
    if (verdict.fate != address_fate::dependent)
      note(verdict.fate);
    else if (result && TREE_CODE(result) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(result)))
      follow(result, {NULL_TREE, pointer.offset + verdict.result_offset, false});
    else if (result)
      note(address_fate::pointer_escape);
  }

  void visit_memory(tree operand, use_kind what) {
    if (!operand || root_of(operand) != m_from.base)
      return;
    const extent bytes = extent_of(operand);
    address_use use = use_of(what, {operand, m_from.offset + bytes.start, m_from.certain});
    use.size = bytes.size;
    use.certain &= bytes.exact;
    report(use);
  }

  void visit_pointer(tree operand, use_kind what) {
    if (const std::optional<origin> pointer = operand ? as_pointer(operand) : std::nullopt)
      report(use_of(what, *pointer));
  }

  // Where OPERAND points, if it is a pointer into the object.
  std::optional<origin> as_pointer(tree operand) const {
    if (operand == m_from.base && TREE_CODE(operand) == SSA_NAME)
      return m_from;
    if (TREE_CODE(operand) != ADDR_EXPR || root_of(TREE_OPERAND(operand, 0)) != m_from.base)
      return std::nullopt;
    const extent bytes = extent_of(TREE_OPERAND(operand, 0));
    return origin{operand, bytes.exact ? m_from.offset + bytes.start : std::nullopt,
                  m_from.certain};
  }

  address_use use_of(use_kind what, const origin &pointer) const {
    return {what, m_stmt, pointer.base, pointer.offset, std::nullopt, pointer.certain};
  }

  // Only a call can give one name two offsets, so that is the one case in which it is seen again.
  void follow(tree name, const origin &pointer) {
    if (m_seen.insert(name).second)
      m_pending.push_back({name, pointer.offset, pointer.certain});
    else if (is_gimple_call(m_stmt))
      m_pending.push_back({name, std::nullopt, false});
  }

  void report(const address_use &use) { note(m_judge(use).fate); }

  void note(address_fate fate) {
    if (fate > m_result.fate)
      m_result = {fate, m_stmt};
  }

  const address_walker::client &m_judge;
  std::deque<origin> m_pending;
  std::unordered_set<tree> m_seen;
  origin m_from = {};
  gimple *m_stmt = nullptr;
  unsigned m_visits = 0;
  walk_result m_result;
};

use_verdict call_argument_verdict(const gcall *call, unsigned position) {
  const int flags = gimple_call_arg_flags(call, position);
  if (flags & EAF_UNUSED)
    return address_fate::non_escaping;
  if (!(flags & EAF_NO_DIRECT_ESCAPE))
    return address_fate::pointer_escape;
  return flags & EAF_NOT_RETURNED_DIRECTLY ? address_fate::non_escaping : address_fate::dependent;
}

void dump_walk(tree base, const walk_result &result) {
  static const char *const fates[] = {"non-escaping", "dependent", "pointer escape", "unknown"};
  fprintf(dump_file, "address of %s: %s", describe(base).c_str(),
          fates[static_cast<int>(result.fate)]);
  if (!result.cause)
    return void(fputc('\n', dump_file));
  fputs(", at ", dump_file);
  print_gimple_stmt(dump_file, result.cause, 0, TDF_SLIM);
}

} // namespace

bool address_use::may_overlap(HOST_WIDE_INT start, HOST_WIDE_INT length) const {
  return !offset || (*offset < start + length && (!size || start < *offset + *size));
}

use_verdict default_verdict(const address_use &use) {
  switch (use.what) {
  case use_kind::load:
  case use_kind::store:
  case use_kind::end_of_life:
  case use_kind::comparison:
    return address_fate::non_escaping;
  case use_kind::call_argument:
    return call_argument_verdict(as_a<gcall *>(use.stmt), use.argument);
  case use_kind::return_slot:
    return gimple_call_retslot_flags(as_a<gcall *>(use.stmt)) & EAF_NO_DIRECT_ESCAPE
               ? address_fate::non_escaping
               : address_fate::pointer_escape;
  case use_kind::returned:
  case use_kind::captured:
    return address_fate::dependent;
  case use_kind::stored:
  case use_kind::integer_cast:
  case use_kind::asm_operand:
    return address_fate::pointer_escape;
  case use_kind::other:
    return address_fate::unknown;
  }
  gcc_unreachable();
}

const std::vector<gimple *> &address_walker::mentions_of(tree variable) {
  if (m_mentions)
    return (*m_mentions)[variable];
  const auto record = [](gimple *stmt, tree, tree operand, void *table) {
    auto &mentions = *static_cast<decltype(m_mentions)::value_type *>(table);
    tree root = root_of(TREE_CODE(operand) == ADDR_EXPR ? TREE_OPERAND(operand, 0) : operand);
    if (root && DECL_P(root) && (mentions[root].empty() || mentions[root].back() != stmt))
      mentions[root].push_back(stmt);
    return false;
  };
  auto *table = &m_mentions.emplace();
  for (basic_block block : blocks(m_function)) {
    for (gphi *phi : phis(block))
      walk_stmt_load_store_addr_ops(phi, table, record, record, record);
    for (gimple *stmt : statements(block))
      walk_stmt_load_store_addr_ops(stmt, table, record, record, record);
  }
  return (*table)[variable];
}

walk_result address_walker::walk(tree base, const client &judge) {
  const walk_result result = walk_state(judge).run(
      {base, 0, true}, TREE_CODE(base) == SSA_NAME ? users(base) : mentions_of(base));
  if (dump_file)
    dump_walk(base, result);
  return result;
}

} // namespace rcopt
