// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/guards.h"

#include "analysis/lower-expression.h"

namespace rcopt {
namespace {

tree evaluate(emitter &code, const model::expression &expression, const marker &operation) {
  tree pointer = emit_operand(code, operation);
  gimple_seq sequence = nullptr;
  tree value = lower_expression(expression, {{"p", pointer}}, &sequence);
  code.add_all(sequence);
  return value;
}

tree count_is(emitter &code, tree_code relation, int constant, const marker &operation) {
  tree count = evaluate(code, *operation.what->family->value, operation);
  return code.compare(relation, count, build_int_cst(TREE_TYPE(count), constant));
}

// A library may answer a null pointer with a message, where a guard would crash.
emitter if_not_null(emitter &code, const marker &operation) {
  tree null = build_zero_cst(TREE_TYPE(operation.value));
  return code.branch(code.compare(NE_EXPR, operation.value, null), odds::likely).taken;
}

} // namespace

emitter if_plain_retain(emitter &code, const gcall *stmt) {
  const marker retain = *as_marker(stmt);
  const model::counted_family &family = *retain.what->family;
  emitter usual = if_not_null(code, retain);
  const auto rule_out = [&](tree special) { usual = usual.branch(special, odds::unlikely).other; };
  if (family.starts_at_zero)
    rule_out(count_is(usual, EQ_EXPR, 0, retain));
  if (family.fails_if && gimple_call_lhs(stmt))
    rule_out(evaluate(usual, *family.fails_if, retain));
  if (family.notifies_if)
    rule_out(evaluate(usual, *family.notifies_if, retain));
  return usual;
}

emitter if_not_last(emitter &code, const marker &release) {
  emitter present = if_not_null(code, release);
  return present.branch(count_is(present, GT_EXPR, 1, release)).taken;
}

void assert_not_last(emitter &code, const marker &release) {
  if (!release.what->family->value || release.what->takes_struct())
    return;
  emitter present = if_not_null(code, release);
  present.verify(count_is(present, NE_EXPR, 1, release),
                 "a release that matches an earlier retain drops the last reference");
}

} // namespace rcopt
