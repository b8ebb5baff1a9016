// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/arithmetic.h"

#include "check/ledger.h"
#include "check/memory.h"

namespace rcopt::check {
namespace {

bool fits(range values, tree type) {
  return int_fits_type_p(build_int_cst(long_long_integer_type_node, values.low), type) &&
         int_fits_type_p(build_int_cst(long_long_integer_type_node, values.high), type);
}

value convert(path &p, value given, tree from, tree to) {
  if (POINTER_TYPE_P(from) && POINTER_TYPE_P(to))
    return given;
  if (!INTEGRAL_TYPE_P(from) || !INTEGRAL_TYPE_P(to))
    return given.is_constant() && given.number == 0 && POINTER_TYPE_P(to) ? given : p.fresh();
  if (given.is_constant())
    return evaluate(p, build_int_cst(to, given.number));
  const bool widens =
      TYPE_PRECISION(to) > TYPE_PRECISION(from)
          ? TYPE_UNSIGNED(from) || !TYPE_UNSIGNED(to)
          : TYPE_PRECISION(to) == TYPE_PRECISION(from) && TYPE_UNSIGNED(to) == TYPE_UNSIGNED(from);
  if (widens || fits(p.range_of(given), to))
    return given;
  return p.memoised(NOP_EXPR, given, value::constant(TYPE_PRECISION(to)));
}

// Flags are folded. Counters are not, or each trip of a loop would be a new path.
std::optional<value> fold_flags(path &p, tree_code code, tree type, value left, value right) {
  if (!INTEGRAL_TYPE_P(type) || !left.is_constant() || !right.is_constant())
    return std::nullopt;
  const unsigned HOST_WIDE_INT a = left.number, b = right.number;
  const auto number = [&](unsigned HOST_WIDE_INT bits) {
    return evaluate(p, build_int_cst(type, bits));
  };
  switch (code) {
  case BIT_AND_EXPR:
    return number(a & b);
  case BIT_IOR_EXPR:
    return number(a | b);
  case BIT_XOR_EXPR:
    return number(a ^ b);
  case BIT_NOT_EXPR:
    return number(~a);
  case NEGATE_EXPR:
    return number(-a);
  default:
    return std::nullopt;
  }
}

// `n = 0; ... n++; ... if (n)`: a counter that has been raised is not zero.
range range_of_result(tree_code code, tree type, range left, range right) {
  if (code == PLUS_EXPR && left.low >= 0 && right.low > 0 && right.high <= INT8_MAX)
    return range::at_least(1);
  if (code == BIT_IOR_EXPR && (!left.contains(0) || !right.contains(0)))
    return range::nonzero();
  return TREE_CODE(type) == BOOLEAN_TYPE ? range{0, 1} : range();
}

// Looks OPERATION up, or records that it gives OUTCOME.
bool assume_fact(path &p, tree_code operation, value left, value right, bool outcome) {
  if (const fact *known = p.find(operation, left, right))
    return known->result.number == outcome;
  p.learn(operation, left, right, value::constant(outcome));
  return true;
}

bool assume_unequal(path &p, value left, HOST_WIDE_INT number) {
  const range before = p.range_of(left);
  if (!assume_within(p, left, before.without(number)))
    return false;
  return !p.range_of(left).contains(number) ||
         assume_fact(p, EQ_EXPR, left, value::constant(number), false);
}

bool assume_equality(path &p, value left, value right, bool outcome) {
  if (left == right)
    return outcome;
  if (left.base < right.base)
    std::swap(left, right);
  if (right.is_constant() && !outcome)
    return assume_unequal(p, left, right.number);
  if (right.is_constant())
    return !p.find(EQ_EXPR, left, right) && assume_within(p, left, p.range_of(right));
  if (p[left.base].constant && p[right.base].constant && DECL_P(p[left.base].constant))
    return !outcome;
  // Renumbering may have changed the order of the two since the last such test.
  if (p.find(EQ_EXPR, right, left))
    std::swap(left, right);
  if (!assume_fact(p, EQ_EXPR, left, right, outcome))
    return false;
  if (!outcome)
    return true;
  // One object now has two symbols, and a retain of either may match a release of the other.
  for (const value either : {left, right})
    if (!variable_at(p, either))
      escape(p, either);
  return assume_within(p, left, p.range_of(right)) && assume_within(p, right, p.range_of(left));
}

bool assume_less(path &p, value left, value right, bool outcome, tree type) {
  if (left == right)
    return !outcome;
  const range a = p.range_of(left), b = p.range_of(right);
  // An unsigned number from 2^63 up looks negative, and is left out unless nothing else is left.
  const bool has_order =
      INTEGRAL_TYPE_P(type) && (!TYPE_UNSIGNED(type) || (a.high >= 0 && b.high >= 0));
  if (!has_order)
    return assume_fact(p, LT_EXPR, left, right, outcome);
  const range domain = TYPE_UNSIGNED(type) ? range::at_least(0) : range();
  const range x = a.intersect(domain), y = b.intersect(domain);
  const range new_left = outcome ? range::at_most(y.high).without(y.high) : range::at_least(y.low);
  const range new_right = outcome ? range::at_least(x.low).without(x.low) : range::at_most(x.high);
  if (left.is_constant() || right.is_constant())
    return assume_within(p, left, new_left.intersect(domain)) &&
           assume_within(p, right, new_right.intersect(domain));
  // Two symbols keep their ranges, or `i < n` would narrow them again on each trip of a loop.
  return x.overlaps(new_left) && assume_fact(p, LT_EXPR, left, right, outcome);
}

// `fetch (&type, &value)` may set both or neither, and the program tests only the first.
void untrack_siblings(path &p, symbol_id null_one) {
  for (symbol_id id = 0; id < p.size(); id++)
    if (p[id].source == provenance::created && p[id].produced == p[null_one].produced &&
        p[id].values.contains(0))
      untrack(p, id);
}

} // namespace

value compute(path &p, const gassign *assign) {
  const tree_code code = gimple_assign_rhs_code(assign);
  tree type = TREE_TYPE(gimple_assign_lhs(assign));
  tree first = gimple_assign_rhs1(assign), second = gimple_assign_rhs2(assign);
  if (gimple_assign_rhs_class(assign) == GIMPLE_TERNARY_RHS)
    return p.fresh();
  const value left = evaluate(p, first);
  const value right = second ? evaluate(p, second) : value();
  if (CONVERT_EXPR_CODE_P(code))
    return convert(p, left, TREE_TYPE(first), type);
  if (code == POINTER_PLUS_EXPR)
    return advance(p, left, right);
  if (const std::optional<value> folded = fold_flags(p, code, type, left, right))
    return *folded;
  const range values = range_of_result(code, type, p.range_of(left), p.range_of(right));
  return left.is_constant() && right.is_constant() && values.low == 1
             ? p.fresh(values)
             : p.memoised(code, left, right, values);
}

bool assume_within(path &p, value given, range values) {
  const range narrowed = p.range_of(given).intersect(values);
  if (narrowed.is_empty())
    return false;
  if (given.is_whole_symbol()) {
    p[given.base].values = narrowed;
    if (narrowed.is_zero() && p[given.base].source == provenance::created)
      untrack_siblings(p, given.base);
  }
  return true;
}

bool assume_comparison(path &p, tree_code code, tree left, tree right, bool outcome) {
  const value a = evaluate(p, left), b = evaluate(p, right);
  switch (code) {
  case EQ_EXPR:
  case NE_EXPR:
    return assume_equality(p, a, b, outcome == (code == EQ_EXPR));
  case LT_EXPR:
  case GE_EXPR:
    return assume_less(p, a, b, outcome == (code == LT_EXPR), TREE_TYPE(left));
  case GT_EXPR:
  case LE_EXPR:
    return assume_less(p, b, a, outcome == (code == GT_EXPR), TREE_TYPE(left));
  default:
    return assume_fact(p, code, a, b, outcome);
  }
}

} // namespace rcopt::check
