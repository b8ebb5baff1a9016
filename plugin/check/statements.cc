// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/statements.h"

#include "check/arithmetic.h"
#include "check/calls.h"
#include "check/memory.h"
#include "support/names.h"
#include "support/ranges.h"

namespace rcopt::check {
namespace {

// A switch with more cases than this tells nothing on its default edge.
constexpr unsigned max_excluded_cases = 16;

value_ownership ownership_of(const path &p, value pointer) {
  if (!pointer.is_whole_symbol() || p[pointer.base].held <= 0)
    return value_ownership::borrowed;
  const symbol &it = p[pointer.base];
  return it.held > 1 || it.source != provenance::created ? value_ownership::nested
                                                         : value_ownership::owned;
}

operand_ownership classify_on_path(path &p, gimple *stmt, tree name, const contract *terms) {
  const auto oracle = [&](const gcall *, unsigned index) {
    return use_of_parameter(*terms, index);
  };
  const operand_ownership kind = classify(stmt, name, ownership_of(p, p.value_of(name)), oracle);
  if (dump_file && (dump_flags & TDF_DETAILS)) {
    fprintf(dump_file, "  %s of %s in ", name_of(kind), describe(name).c_str());
    print_gimple_stmt(dump_file, stmt, 0, TDF_SLIM);
  }
  return kind;
}

bool is_comparison(const gimple *stmt) {
  return is_a<const gcond *>(stmt) ||
         (is_gimple_assign(stmt) &&
          TREE_CODE_CLASS(gimple_assign_rhs_code(stmt)) == tcc_comparison);
}

// Calls, stores and comparisons have finer rules of their own, and copies share their symbol.
void check_operands(path &p, gimple *stmt, const contract *terms) {
  ssa_op_iter iterator;
  tree name;
  FOR_EACH_SSA_TREE_OPERAND(name, stmt, iterator, SSA_OP_USE) {
    if (!POINTER_TYPE_P(TREE_TYPE(name)))
      continue;
    const operand_ownership kind = classify_on_path(p, stmt, name, terms);
    const bool is_store = is_gimple_assign(stmt) && gimple_store_p(stmt);
    if (kind == operand_ownership::instantaneous_use)
      use(p, p.value_of(name));
    else if (kind >= operand_ownership::bitwise_escape && !terms && !is_store &&
             !is_comparison(stmt))
      escape(p, p.value_of(name));
  }
}

// Splits the path at once, so that a flag is a constant on each side.
void run_comparison(const path &before, const gassign *stmt, std::vector<path> &after) {
  for (const bool outcome : {true, false})
    if (path p = before;
        assume_comparison(p, gimple_assign_rhs_code(stmt), gimple_assign_rhs1(stmt),
                          gimple_assign_rhs2(stmt), outcome)) {
      assign(p, gimple_assign_lhs(stmt), value::constant(outcome));
      after.push_back(std::move(p));
    }
}

void run_assignment(path &p, const gassign *stmt) {
  tree target = gimple_assign_lhs(stmt);
  if (gimple_clobber_p(stmt))
    return end_lifetime(p, target);
  assign(p, target,
         gimple_assign_single_p(stmt) ? evaluate(p, gimple_assign_rhs1(stmt)) : compute(p, stmt));
}

void run_asm(path &p, const gasm *stmt) {
  for (unsigned index = 0; index < gimple_asm_ninputs(stmt); index++)
    escape(p, evaluate(p, TREE_VALUE(gimple_asm_input_op(stmt, index))));
  for (unsigned index = 0; index < gimple_asm_noutputs(stmt); index++) {
    tree target = TREE_VALUE(gimple_asm_output_op(stmt, index));
    if (TREE_CODE(target) != SSA_NAME)
      escape(p, evaluate(p, target));
    assign(p, target, p.fresh());
  }
}

bool assume_case(path &p, const gswitch *choice, basic_block target) {
  tree index = gimple_switch_index(choice);
  const value chosen = evaluate(p, index);
  const bool is_default =
      label_to_block(cfun, CASE_LABEL(gimple_switch_default_label(choice))) == target;
  std::optional<range> matching;
  for (unsigned number = 1; number < gimple_switch_num_labels(choice); number++) {
    tree label = gimple_switch_label(choice, number);
    tree low = CASE_LOW(label), high = CASE_HIGH(label) ? CASE_HIGH(label) : low;
    const range values = {evaluate(p, low).number, evaluate(p, high).number};
    const bool leads_here = label_to_block(cfun, CASE_LABEL(label)) == target;
    if (chosen.is_constant() && values.contains(chosen.number))
      return leads_here;
    if (leads_here && (low != high || !p.find(EQ_EXPR, chosen, value::constant(values.low))))
      matching = values.hull(matching.value_or(values));
    else if (is_default && !leads_here && low == high && number <= max_excluded_cases &&
             !assume_comparison(p, EQ_EXPR, index, low, false))
      return false;
  }
  return is_default || (!chosen.is_constant() && matching && assume_within(p, chosen, *matching));
}

bool assume_branch(path &p, edge way) {
  gimple *last = last_statement(way->src);
  if (const auto *condition = safe_dyn_cast<gcond *>(last))
    return assume_comparison(p, gimple_cond_code(condition), gimple_cond_lhs(condition),
                             gimple_cond_rhs(condition), way->flags & EDGE_TRUE_VALUE);
  const auto *choice = safe_dyn_cast<gswitch *>(last);
  return !choice || assume_case(p, choice, way->dest);
}

} // namespace

void run_statement(path before, gimple *stmt, const contract *terms, std::vector<path> &after) {
  before.current = stmt;
  // The one return statement and the ends of scopes stand for many places.
  if (gimple_has_location(stmt) && !gimple_clobber_p(stmt) &&
      (!is_a<greturn *>(stmt) || single_pred_p(gimple_bb(stmt))))
    before.last_place = gimple_location(stmt);
  if (!gimple_clobber_p(stmt))
    check_operands(before, stmt, terms);
  if (const auto *call = dyn_cast<gcall *>(stmt))
    return run_call(std::move(before), call, *terms, after);
  if (const auto *assignment = dyn_cast<gassign *>(stmt)) {
    if (is_comparison(stmt) && INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_lhs(stmt))))
      return run_comparison(before, assignment, after);
    run_assignment(before, assignment);
  } else if (const auto *assembly = dyn_cast<gasm *>(stmt))
    run_asm(before, assembly);
  after.push_back(std::move(before));
}

bool take_edge(path &p, edge way) {
  if (!assume_branch(p, way))
    return false;
  std::vector<std::pair<tree, value>> arriving;
  for (gphi *phi : phis(way->dest)) {
    tree argument = PHI_ARG_DEF_FROM_EDGE(phi, way);
    if (dump_file && TREE_CODE(argument) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(argument)))
      classify_on_path(p, phi, argument, nullptr);
    arriving.emplace_back(gimple_phi_result(phi), evaluate(p, argument));
  }
  for (const auto &[name, given] : arriving)
    p.bind(name, given);
  return true;
}

} // namespace rcopt::check
