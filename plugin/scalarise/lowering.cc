// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/lowering.h"

#include "support/ranges.h"

namespace rcopt {
namespace {

// The struct that OPERATION was given, or a new one with the same bytes.
tree struct_operand(emitter &code, const marker &operation) {
  if (operation.aggregate)
    return unshare_expr(operation.aggregate);
  tree copy = create_tmp_var(operation.what->subject, "handle");
  code.assign(raw_reference(TREE_TYPE(operation.value), build_fold_addr_expr(copy), 0),
              operation.value);
  return copy;
}

void lower_to_call(gcall *stmt, const marker &operation) {
  emitter code = emitter::before(stmt);
  tree operand = operation.what->takes_struct() ? struct_operand(code, operation)
                                                : emit_operand(code, operation);
  gcall *call = gimple_build_call(operation.what->callee, 1, operand);
  gimple_call_set_lhs(call, gimple_call_lhs(stmt));
  gimple_call_set_nothrow(call, gimple_call_nothrow_p(stmt));
  replace_call(stmt, call);
}

// Adds STEP to the count at ADDRESS, and returns what it was.
tree emit_update(emitter &code, const primitive &what, tree address, int step) {
  tree declared = what.count_type();
  tree type = TYPE_MAIN_VARIANT(declared);
  if (what.callee) {
    tree word = TREE_TYPE(TREE_TYPE(what.callee));
    tree old = make_ssa_name(word);
    code.call(what.callee, {address, build_one_cst(word), what.memory_order}, old);
    return code.convert(type, old);
  }
  tree place = build2(MEM_REF, declared, address, build_int_cst(build_pointer_type(declared), 0));
  TREE_THIS_VOLATILE(place) = TREE_SIDE_EFFECTS(place) = TYPE_VOLATILE(declared);
  tree old = code.load(place);
  code.assign(unshare_expr(place), code.compute(PLUS_EXPR, type, old, build_int_cst(type, step)));
  return old;
}

void lower_inline(gcall *stmt, const marker &operation) {
  emitter code = emitter::before(stmt);
  const primitive &what = *operation.what;
  tree address = code.load(emit_operand(code, operation));
  tree old = emit_update(code, what, address, what.is_retain() ? 1 : -1);
  if (tree alive = gimple_call_lhs(stmt)) {
    gimple_call_set_lhs(stmt, NULL_TREE);
    code.assign(alive, code.compare(what.alive_test, old, build_one_cst(TREE_TYPE(old))));
  }
  remove_statement(stmt);
}

void lower(gcall *stmt, const marker &operation) {
  if (operation.nullable && !operation.what->takes_struct()) {
    detour around(stmt);
    tree null = build_zero_cst(TREE_TYPE(operation.value));
    tree is_null = around.head().compare(EQ_EXPR, unshare_expr(operation.value), null);
    around.skip_from(around.head().branch(is_null).taken, boolean_true_node);
  }
  if (operation.what->stands_inline())
    lower_inline(stmt, operation);
  else
    lower_to_call(stmt, operation);
}

void lower_if(const std::function<bool(const marker &)> &chosen) {
  bool changed = false;
  for (gcall *call : calls(cfun))
    if (const std::optional<marker> operation = as_marker(call); operation && chosen(*operation)) {
      lower(call, *operation);
      changed = true;
    }
  if (changed)
    finish_edits();
}

} // namespace

void lower_markers() {
  for (gcall *call : calls(cfun))
    if (is_fence(call))
      remove_statement(call);
  lower_if([](const marker &) { return true; });
}

void lower_struct_markers() {
  lower_if([](const marker &operation) { return operation.what->takes_struct(); });
}

} // namespace rcopt
