// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/operand-ownership.h"

namespace rcopt {
namespace {

using use_class = operand_ownership;

class classifier {
public:
  classifier(tree value, value_ownership held, const parameter_oracle &oracle)
      : m_value(value), m_held(held), m_oracle(oracle) {}

  use_class of_statement(gimple *user) const;

private:
  bool is_owned() const { return m_held != value_ownership::borrowed; }
  use_class forwarded() const {
    return is_owned() ? use_class::forwarding_consume : use_class::forwarding_borrow;
  }

  bool occurs_in(tree operand) const;
  bool is_base_of(tree reference) const;
  use_class of_operand(tree operand, use_class if_itself, use_class if_interior) const;
  use_class of_operand(tree operand, use_class if_pointer) const {
    return of_operand(operand, if_pointer, if_pointer);
  }
  use_class of_comparison(tree left, tree right) const;
  use_class of_computation(const gassign *assign) const;
  use_class of_assignment(const gassign *assign) const;
  use_class of_parameter(parameter_use use) const;
  use_class of_call(const gcall *call) const;
  use_class of_phi(gphi *phi) const;
  use_class of_opaque_statement(const gimple *user) const;

  tree m_value;
  value_ownership m_held;
  const parameter_oracle &m_oracle;
};

bool classifier::occurs_in(tree operand) const {
  const auto find = [](tree *part, int *, void *value) {
    return *part == static_cast<tree>(value) ? *part : NULL_TREE;
  };
  return operand && walk_tree(&operand, find, m_value, nullptr);
}

bool classifier::is_base_of(tree reference) const {
  tree base = get_base_address(reference);
  return base && (TREE_CODE(base) == MEM_REF || TREE_CODE(base) == TARGET_MEM_REF) &&
         TREE_OPERAND(base, 0) == m_value;
}

// OPERAND may be the value itself, an address inside its object, or an access to that object.
use_class classifier::of_operand(tree operand, use_class if_itself, use_class if_interior) const {
  if (operand == m_value)
    return if_itself;
  if (!occurs_in(operand))
    return use_class::none;
  if (TREE_CODE(operand) == ADDR_EXPR && is_base_of(TREE_OPERAND(operand, 0)))
    return if_interior;
  return is_base_of(operand) ? use_class::instantaneous_use : use_class::pointer_escape;
}

use_class classifier::of_comparison(tree left, tree right) const {
  const bool observes_bits =
      (occurs_in(left) && !integer_zerop(right)) || (occurs_in(right) && !integer_zerop(left));
  return observes_bits ? use_class::bitwise_escape : use_class::none;
}

use_class classifier::of_computation(const gassign *assign) const {
  const tree_code code = gimple_assign_rhs_code(assign);
  tree first = gimple_assign_rhs1(assign);
  tree second = gimple_assign_rhs2(assign);
  if (TREE_CODE_CLASS(code) == tcc_comparison)
    return of_comparison(first, second);
  switch (code) {
  CASE_CONVERT:
    return POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(assign)))
               ? of_operand(first, forwarded(), use_class::interior_pointer)
               : of_operand(first, use_class::bitwise_escape);
  case POINTER_PLUS_EXPR:
    return std::max(of_operand(first, use_class::interior_pointer),
                    of_operand(second, use_class::bitwise_escape));
  case POINTER_DIFF_EXPR:
    return occurs_in(first) || occurs_in(second) ? use_class::bitwise_escape : use_class::none;
  default:
    return of_opaque_statement(assign);
  }
}

use_class classifier::of_assignment(const gassign *assign) const {
  if (!gimple_assign_single_p(assign))
    return of_computation(assign);
  tree target = gimple_assign_lhs(assign);
  tree source = gimple_assign_rhs1(assign);
  if (TREE_CODE(target) == SSA_NAME)
    return of_operand(source, forwarded(), use_class::interior_pointer);
  const use_class stored = is_owned() ? use_class::forwarding_consume : use_class::pointer_escape;
  return std::max(of_operand(target, use_class::none),
                  of_operand(source, stored, use_class::pointer_escape));
}

use_class classifier::of_parameter(parameter_use use) const {
  switch (use) {
  case parameter_use::unknown:
    return use_class::pointer_escape;
  case parameter_use::borrows:
    return use_class::borrow;
  case parameter_use::lends:
    return use_class::nested_borrow;
  case parameter_use::forwards:
    return forwarded();
  case parameter_use::retains:
    return use_class::instantaneous_use;
  case parameter_use::releases:
    return m_held == value_ownership::nested ? use_class::end_borrow
                                             : use_class::destroying_consume;
  case parameter_use::consumes:
    return use_class::destroying_consume;
  }
  gcc_unreachable();
}

use_class classifier::of_call(const gcall *call) const {
  use_class result = std::max({of_operand(gimple_call_lhs(call), use_class::none),
                               of_operand(gimple_call_fn(call), use_class::pointer_escape),
                               of_operand(gimple_call_chain(call), use_class::pointer_escape)});
  for (unsigned index = 0; index < gimple_call_num_args(call); index++) {
    tree argument = gimple_call_arg(call, index);
    if (!occurs_in(argument))
      continue;
    const use_class use = of_parameter(m_oracle ? m_oracle(call, index) : parameter_use::unknown);
    // What the callee does to the object at an inner address says nothing about the outer one.
    const use_class interior = use == use_class::borrow ? use : use_class::pointer_escape;
    result = std::max(result, of_operand(argument, use, interior));
  }
  return result;
}

use_class classifier::of_phi(gphi *phi) const {
  for (unsigned index = 0; index < gimple_phi_num_args(phi); index++)
    if (gimple_phi_arg_def(phi, index) == m_value)
      return is_owned() ? use_class::forwarding_consume : use_class::reborrow;
  return use_class::none;
}

use_class classifier::of_opaque_statement(const gimple *user) const {
  // An assignment's first operand is its definition.
  for (unsigned index = is_gimple_assign(user); index < gimple_num_ops(user); index++)
    if (occurs_in(gimple_op(user, index)))
      return use_class::pointer_escape;
  return use_class::none;
}

use_class classifier::of_statement(gimple *user) const {
  switch (gimple_code(user)) {
  case GIMPLE_DEBUG:
    return use_class::none;
  case GIMPLE_ASSIGN:
    return of_assignment(as_a<gassign *>(user));
  case GIMPLE_CALL:
    return of_call(as_a<gcall *>(user));
  case GIMPLE_PHI:
    return of_phi(as_a<gphi *>(user));
  case GIMPLE_COND:
    return of_comparison(gimple_cond_lhs(user), gimple_cond_rhs(user));
  case GIMPLE_SWITCH:
    return of_operand(gimple_switch_index(as_a<gswitch *>(user)), use_class::bitwise_escape);
  case GIMPLE_RETURN:
    return of_operand(gimple_return_retval(as_a<greturn *>(user)), forwarded(),
                      use_class::pointer_escape);
  default:
    // Any other kind, present or future, lets every operand escape.
    return of_opaque_statement(user);
  }
}

} // namespace

operand_ownership classify(gimple *user, tree value, value_ownership held,
                           const parameter_oracle &oracle) {
  return classifier(value, held, oracle).of_statement(user);
}

const char *name_of(operand_ownership use) {
  static constexpr const char *names[] = {"none",
                                          "instantaneous use",
                                          "borrow",
                                          "nested borrow",
                                          "interior pointer",
                                          "forwarding borrow",
                                          "reborrow",
                                          "end of borrow",
                                          "forwarding consume",
                                          "destroying consume",
                                          "bitwise escape",
                                          "pointer escape"};
  static_assert(ARRAY_SIZE(names) == static_cast<size_t>(use_class::pointer_escape) + 1);
  return names[static_cast<size_t>(use)];
}

} // namespace rcopt
