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

tree read_count(emitter &code, const marker &operation) {
  if (const std::optional<model::expression> &value = operation.what->family->value)
    return evaluate(code, *value, operation);
  return code.load(raw_reference(TYPE_MAIN_VARIANT(operation.what->count_type()),
                                 emit_operand(code, operation), 0));
}

tree count_is(emitter &code, tree_code relation, int constant, const marker &operation) {
  tree count = read_count(code, operation);
  return code.compare(relation, count, build_int_cst(TREE_TYPE(count), constant));
}

emitter::arms test_not_null(emitter &code, const marker &operation, bool known = false) {
  tree null = build_zero_cst(TREE_TYPE(operation.value));
  return code.branch(known ? boolean_true_node : code.compare(NE_EXPR, operation.value, null));
}

} // namespace

bool is_dereferenced_next(gcall *stmt) {
  tree pointer = as_marker(stmt)->value;
  for (gimple_stmt_iterator at = gsi_for_stmt(stmt); !gsi_end_p(at); gsi_next_nondebug(&at)) {
    if (is_gimple_call(gsi_stmt(at)) && !as_marker(gsi_stmt(at)))
      return false;
    if (infer_nonnull_range_by_dereference(gsi_stmt(at), pointer))
      return true;
  }
  return false;
}

emitter if_plain_retain(emitter &code, const gcall *stmt, bool dereferenced) {
  const marker retain = *as_marker(stmt);
  const model::counted_family &family = *retain.what->family;
  emitter::arms by_null = test_not_null(code, retain, dereferenced);
  emitter usual = by_null.taken;
  const auto rule_out = [&](tree special) { usual = usual.branch(special, odds::unlikely).other; };
  if (family.starts_at_zero)
    rule_out(count_is(usual, EQ_EXPR, 0, retain));
  if (family.fails_if && gimple_call_lhs(stmt))
    rule_out(evaluate(usual, *family.fails_if, retain));
  if (family.notifies_if)
    rule_out(evaluate(usual, *family.notifies_if, retain));
  // A library may answer null with a message, unless the program has tested for it.
  if (retain.nullable)
    by_null.other.jump_to(usual);
  return usual;
}

emitter if_not_last(emitter &code, const marker &release, tree more) {
  emitter present = test_not_null(code, release).taken;
  tree count = read_count(present, release);
  tree type = TREE_TYPE(count);
  tree dropped = present.compute(PLUS_EXPR, type, present.convert(type, more), build_one_cst(type));
  return present.branch(present.compare(GT_EXPR, count, dropped)).taken;
}

void assert_not_last(emitter &code, const marker &release) {
  if (!(release.what->family->value || release.what->stands_inline()) ||
      release.what->takes_struct())
    return;
  emitter present = test_not_null(code, release).taken;
  present.verify(count_is(present, NE_EXPR, 1, release),
                 "a release that matches an earlier retain drops the last reference");
}

} // namespace rcopt
