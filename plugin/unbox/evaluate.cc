// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/evaluate.h"

#include "analysis/lower-expression.h"
#include "support/ranges.h"
#include "unbox/webs.h"
#include "analysis/callees.h"
#include "analysis/updates.h"

namespace rcopt::unbox {
namespace {

// The statements that one call may run, over all of its paths, and how deep it may call.
constexpr int max_evaluated_statements = 1500;
constexpr int max_evaluated_depth = 24;

value constant_or_unknown(tree folded) {
  if (!folded || !is_gimple_ip_invariant(folded))
    return {};
  return {TREE_OVERFLOW_P(folded) ? drop_tree_overflow(folded) : folded};
}

// Two virtual objects, or a virtual and a real one, are never the same. The exception is a box that
// the library may share, which can still be no variable of the program.
bool surely_differ(const value &address, const value &other, const heap &objects) {
  const model::box_kind *kind = objects[address.object].kind;
  if (!kind || !(kind->shared || kind->is_singleton))
    return true;
  return other.is_integer() ? integer_zerop(other.scalar)
                            : other.is_constant() && !kind->address && !kind->is_singleton;
}

// No other thread knows a virtual object, so the memory order plays no part.
std::optional<value> access_integer(const atomic_access &access, const value &place, tree type,
                                    const value &amount, heap &objects) {
  if (!place.is_address() || (access.what != atomic_access::load && !amount.is_integer()))
    return std::nullopt;
  object &target = objects[place.object];
  const std::optional<value> old = target.read(place.offset, type);
  if (access.what != atomic_access::store && !(old && old->is_integer()))
    return std::nullopt;
  if (access.what == atomic_access::load)
    return old;
  tree operand = fold_convert(type, amount.scalar);
  const value updated = constant_or_unknown(
      access.what == atomic_access::store ? operand
                                          : int_const_binop(access.code, old->scalar, operand));
  if (!target.write(place.offset, int_size_in_bytes(type), updated))
    return std::nullopt;
  return access.what == atomic_access::update && !access.returns_new_value ? *old : updated;
}

// The function that the virtual CALL reaches, by the constant vtable pointer of its object.
tree virtual_target(const gcall *call, const frame &values, const heap &objects) {
  tree reference = gimple_call_fn(call);
  if (!reference || TREE_CODE(reference) != OBJ_TYPE_REF)
    return NULL_TREE;
  const value self = values[OBJ_TYPE_REF_OBJECT(reference)];
  const std::optional<value> pointer =
      self.is_address() ? objects[self.object].read(self.offset, ptr_type_node) : std::nullopt;
  tree table = NULL_TREE;
  unsigned HOST_WIDE_INT start = 0;
  if (!pointer || !pointer->is_constant() ||
      !vtable_pointer_value_to_vtable(pointer->scalar, &table, &start))
    return NULL_TREE;
  return gimple_get_virt_method_for_vtable(tree_to_shwi(OBJ_TYPE_REF_TOKEN(reference)), table,
                                           start);
}

function *known_body(tree callee) {
  cgraph_node *node = cgraph_node::get(callee);
  node = node ? trusted_definition(node) : nullptr;
  return node && !DECL_STATIC_CHAIN(node->decl) ? node->get_fun() : nullptr;
}

bool same_contents(const heap &left, const heap &right) {
  const auto same = [](const object &a, const object &b) {
    return a.gone == b.gone && a.cells == b.cells;
  };
  return std::equal(left.begin(), left.end(), right.begin(), right.end(), same);
}

class evaluator {
public:
  explicit evaluator(arithmetic *work) : m_work(work) {}

  std::optional<value> call(const gcall *stmt, const frame &values, heap &objects) {
    std::vector<value> arguments;
    for (unsigned i = 0; i < gimple_call_num_args(stmt); i++) {
      tree argument = gimple_call_arg(stmt, i);
      if (!is_gimple_reg_type(TREE_TYPE(argument)) && !is_empty_type(TREE_TYPE(argument)))
        return std::nullopt;
      arguments.push_back(values[argument]);
    }
    tree result = gimple_call_lhs(stmt);
    tree callee = gimple_call_fndecl(stmt);
    callee = callee ? callee : virtual_target(stmt, values, objects);
    if (!callee || (result && TREE_CODE(result) != SSA_NAME))
      return std::nullopt;
    return apply(callee, arguments, objects);
  }

  std::optional<value> apply(tree callee, const std::vector<value> &arguments, heap &objects) {
    if (model::allocator_freed_by(callee))
      return free_object(arguments.at(0), objects);
    if (const std::optional<atomic_access> access = as_atomic_access(callee)) {
      tree prototype = TREE_TYPE(callee);
      tree type = access->what == atomic_access::store
                      ? TREE_VALUE(TREE_CHAIN(TYPE_ARG_TYPES(prototype)))
                      : TREE_TYPE(prototype);
      return access_integer(*access, arguments[0], type, arguments[1], objects);
    }
    if (fndecl_built_in_p(callee, BUILT_IN_EXPECT))
      return arguments[0];
    if (fndecl_built_in_p(callee, BUILT_IN_ATOMIC_THREAD_FENCE) ||
        fndecl_built_in_p(callee, BUILT_IN_CONSTANT_P))
      return value();
    function *body = known_body(callee);
    if (!body || m_depth == max_evaluated_depth)
      return std::nullopt;
    m_depth++;
    const std::optional<value> result = run_body(body, arguments, objects);
    m_depth--;
    return result;
  }

private:
  static std::nullopt_t give_up(gimple *stmt) {
    if (dump_file && (dump_flags & TDF_DETAILS)) {
      fputs("cannot be run while compiling: ", dump_file);
      print_gimple_stmt(dump_file, stmt, 0);
    }
    return std::nullopt;
  }

  static std::optional<value> free_object(const value &pointer, heap &objects) {
    if (pointer.is_integer() && integer_zerop(pointer.scalar))
      return value();
    if (!pointer.is_address() || pointer.offset != 0 || objects[pointer.object].kind ||
        !objects[pointer.object].origin)
      return std::nullopt;
    objects[pointer.object].destroy();
    return value();
  }

  std::optional<value> run_body(function *body, const std::vector<value> &arguments,
                                heap &objects) {
    const int outer_objects = objects.size();
    frame values;
    const auto add_local = [&](tree variable) -> object & {
      values.locals[DECL_UID(variable)] = objects.size();
      return objects.emplace_back();
    };
    tree parameter = DECL_ARGUMENTS(body->decl);
    if (size_t(list_length(parameter)) != arguments.size())
      return std::nullopt;
    for (const value &argument : arguments) {
      if (is_gimple_reg(parameter))
        values.set(ssa_default_def(body, parameter), argument);
      else
        add_local(parameter).write(0, int_size_in_bytes(TREE_TYPE(parameter)), argument);
      parameter = DECL_CHAIN(parameter);
    }
    for (unsigned i = 0; i < vec_safe_length(body->local_decls); i++)
      if (tree variable = (*body->local_decls)[i]; auto_var_p(variable) && !is_gimple_reg(variable))
        add_local(variable);
    const std::optional<value> result =
        run_from(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body)), values, objects);
    objects.resize(outer_objects);
    for (const object &survivor : objects)
      for (const auto &[offset, stored] : survivor.cells)
        if (stored.content.object >= outer_objects)
          return std::nullopt;
    return result && result->object < outer_objects ? result : std::nullopt;
  }

  std::optional<value> run_from(edge path, frame values, heap &objects) {
    while (path && m_budget-- > 0) {
      const frame before = values;
      for (gphi *phi : phis(path->dest))
        values.set(gimple_phi_result(phi), before[PHI_ARG_DEF_FROM_EDGE(phi, path)]);
      basic_block block = path->dest;
      path = find_fallthru_edge(block->succs);
      for (gimple *stmt : statements(block)) {
        if (auto *exit = dyn_cast<greturn *>(stmt))
          return gimple_return_retval(exit) ? values[gimple_return_retval(exit)] : value();
        if (is_a<gcond *>(stmt) || is_a<gswitch *>(stmt)) {
          // GCC resolves the labels of a switch only in the current function.
          path = is_a<gcond *>(stmt) ? evaluate_branch(stmt, values, objects) : nullptr;
          if (!path)
            return run_every_arm(block, values, objects);
        } else if (m_budget-- <= 0 || !step(stmt, values, objects))
          return give_up(stmt);
      }
    }
    return std::nullopt;
  }

  // A test of something unknown, such as "is the program threaded", must make no difference.
  std::optional<value> run_every_arm(basic_block block, const frame &values, heap &objects) {
    // Arithmetic that only one arm does could trap on the other.
    m_work = nullptr;
    const heap before = objects;
    std::optional<value> agreed;
    for (edge path : successors(block)) {
      heap after = before;
      const std::optional<value> result = run_from(path, values, after);
      for (const auto &[uid, position] : values.locals)
        after[position].cells.clear();
      if (!result || (agreed && !(*result == *agreed && same_contents(after, objects))))
        return std::nullopt;
      agreed = result;
      objects = after;
    }
    return agreed;
  }

  bool step(gimple *stmt, frame &values, heap &objects) {
    if (is_a<glabel *>(stmt) || gimple_code(stmt) == GIMPLE_PREDICT || gimple_clobber_p(stmt) ||
        gimple_nop_p(stmt))
      return true;
    std::optional<value> result;
    if (auto *inner = dyn_cast<gcall *>(stmt))
      result = call(inner, values, objects);
    else if (!is_gimple_assign(stmt) || gimple_has_volatile_ops(stmt))
      return false;
    else if (gimple_store_p(stmt))
      return store(stmt, values, objects);
    else if (gimple_assign_load_p(stmt))
      result = load(gimple_assign_rhs1(stmt), stmt, values, objects);
    else
      result = compute(as_a<gassign *>(stmt), values, objects);
    if (result)
      values.set(gimple_get_lhs(stmt), *result);
    return result.has_value();
  }

  // Arithmetic on registers is left for the caller to do at run time.
  std::optional<value> compute(gassign *stmt, const frame &values, const heap &objects) {
    const std::optional<value> result = evaluate_assignment(stmt, values, objects);
    const gimple_rhs_class shape = gimple_assign_rhs_class(stmt);
    if (!result || result->is_known() || !m_work ||
        (shape != GIMPLE_UNARY_RHS && shape != GIMPLE_BINARY_RHS))
      return result;
    tree first = values[gimple_assign_rhs1(stmt)].scalar;
    tree second = shape == GIMPLE_BINARY_RHS ? values[gimple_assign_rhs2(stmt)].scalar : first;
    if (!first || !second)
      return result;
    const tree_code code = gimple_assign_rhs_code(stmt);
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(gimple_assign_lhs(stmt)));
    tree sum =
        shape == GIMPLE_BINARY_RHS ? build2(code, type, first, second) : build1(code, type, first);
    return value{m_work->emplace_back(create_tmp_reg(type, "unboxed"), sum).first};
  }

  // Real memory holds no virtual address, so what is loaded from it is merely unknown.
  static std::optional<value> load(tree reference, gimple *stmt, const frame &values,
                                   const heap &objects) {
    if (const std::optional<value> place = values.locate(reference)) {
      const std::optional<value> content =
          objects[place->object].read(place->offset, TREE_TYPE(reference));
      const bool needs_cast =
          content && content->is_register() &&
          !useless_type_conversion_p(TREE_TYPE(reference), TREE_TYPE(content->scalar));
      return needs_cast ? std::nullopt : content;
    }
    tree base = get_base_address(reference);
    bool is_virtual = DECL_P(base) && values.locals.count(DECL_UID(base));
    for_each_address(stmt, values, [&](const value &) { is_virtual = true; });
    return is_virtual ? std::nullopt : std::optional(value());
  }

  static bool store(gimple *stmt, const frame &values, heap &objects) {
    tree target = gimple_assign_lhs(stmt);
    if (is_empty_type(TREE_TYPE(target)))
      return true;
    const std::optional<value> place = values.locate(target);
    const value content = values[gimple_assign_rhs1(stmt)];
    return place && content.is_known() &&
           objects[place->object].write(place->offset, int_size_in_bytes(TREE_TYPE(target)),
                                        content);
  }

  arithmetic *m_work;
  int m_budget = max_evaluated_statements;
  int m_depth = 0;
};

// Runs WORK on a copy of OBJECTS, and keeps the copy only if it succeeds.
template <class Work> std::optional<value> attempt(heap &objects, Work work) {
  heap changed = objects;
  const std::optional<value> result = work(changed);
  if (result)
    objects = changed;
  return result;
}

} // namespace

std::optional<value> evaluate_comparison(tree_code code, const value &left, const value &right,
                                         const heap &objects) {
  if (left.is_constant() && right.is_constant() && (code == EQ_EXPR || code == NE_EXPR) &&
      are_distinct_symbols(left.scalar, right.scalar))
    return value{constant_boolean_node(code == NE_EXPR, boolean_type_node)};
  if (left.is_constant() && right.is_constant())
    return constant_or_unknown(fold_binary(code, boolean_type_node, left.scalar, right.scalar));
  if (!left.is_address() && !right.is_address())
    return value();
  if (left.object == right.object)
    return value{
        fold_binary(code, boolean_type_node, ssize_int(left.offset), ssize_int(right.offset))};
  const bool differ = (left.is_address() && surely_differ(left, right, objects)) ||
                      (right.is_address() && surely_differ(right, left, objects));
  if (!differ || (code != EQ_EXPR && code != NE_EXPR))
    return std::nullopt;
  return value{constant_boolean_node(code == NE_EXPR, boolean_type_node)};
}

std::optional<value> evaluate_assignment(const gassign *stmt, const frame &values,
                                         const heap &objects) {
  const tree_code code = gimple_assign_rhs_code(stmt);
  tree type = TREE_TYPE(gimple_assign_lhs(stmt));
  const value first = values[gimple_assign_rhs1(stmt)];
  const value second = gimple_assign_rhs2(stmt) ? values[gimple_assign_rhs2(stmt)] : value();
  if (TREE_CODE_CLASS(code) == tcc_comparison && INTEGRAL_TYPE_P(type)) {
    const std::optional<value> truth = evaluate_comparison(code, first, second, objects);
    return truth && truth->is_known() ? value{fold_convert(type, truth->scalar)} : truth;
  }
  if ((gimple_assign_single_p(stmt) ||
       (CONVERT_EXPR_CODE_P(code) && POINTER_TYPE_P(type) && first.is_address())) &&
      first.is_known())
    return first;
  if (code == POINTER_PLUS_EXPR && first.is_address() && second.is_integer())
    return value::address(first.object, first.offset + int_cst_value(second.scalar));
  bool uses_address = false;
  for_each_address(const_cast<gassign *>(stmt), values,
                   [&](const value &) { uses_address = true; });
  if (uses_address)
    return std::nullopt;
  tree folded = NULL_TREE;
  if (gimple_assign_rhs_class(stmt) == GIMPLE_UNARY_RHS && first.is_integer())
    folded = fold_unary(code, type, first.scalar);
  else if (code == POINTER_PLUS_EXPR && first.is_constant() && second.is_integer())
    folded = build_fold_addr_expr(fold_build2(MEM_REF, char_type_node, unshare_expr(first.scalar),
                                              fold_convert(ptr_type_node, second.scalar)));
  else if (gimple_assign_rhs_class(stmt) == GIMPLE_BINARY_RHS && first.is_integer() &&
           second.is_integer())
    folded = fold_binary(code, type, first.scalar, second.scalar);
  return constant_or_unknown(folded);
}

edge evaluate_branch(gimple *stmt, const frame &values, const heap &objects) {
  std::optional<value> selector;
  if (auto *condition = dyn_cast<gcond *>(stmt))
    selector = evaluate_comparison(gimple_cond_code(condition), values[gimple_cond_lhs(condition)],
                                   values[gimple_cond_rhs(condition)], objects);
  else
    selector = values[gimple_switch_index(as_a<gswitch *>(stmt))];
  return selector && selector->is_integer() ? find_taken_edge(gimple_bb(stmt), selector->scalar)
                                            : nullptr;
}

std::optional<value> evaluate_call(const gcall *call, const frame &values, heap &objects,
                                   arithmetic &work) {
  return attempt(objects, [&](heap &copy) { return evaluator(&work).call(call, values, copy); });
}

std::optional<value> evaluate_marker(const marker &operation, const value &operand, heap &objects) {
  const primitive &what = *operation.what;
  const value place = value::address(operand.object, operand.offset + operation.offset);
  return attempt(objects, [&](heap &copy) -> std::optional<value> {
    if (!what.stands_inline()) {
      const std::optional<value> result = evaluator(nullptr).apply(what.callee, {place}, copy);
      const bool has_verdict = TREE_CODE(TREE_TYPE(TREE_TYPE(what.callee))) == BOOLEAN_TYPE;
      return result && !has_verdict ? value{boolean_true_node} : result;
    }
    const atomic_access step = {atomic_access::update, what.is_retain() ? PLUS_EXPR : MINUS_EXPR};
    const std::optional<value> old =
        access_integer(step, place, what.count_type(), {integer_one_node}, copy);
    if (!old || what.is_retain())
      return old ? std::optional(value{boolean_true_node}) : std::nullopt;
    return evaluate_comparison(what.alive_test, *old, {build_one_cst(what.count_type())}, copy);
  });
}

void for_each_address(gimple *stmt, const frame &values,
                      const std::function<void(const value &)> &visit) {
  for (tree operand : operands(stmt))
    if (values[operand].is_address())
      visit(values[operand]);
}

} // namespace rcopt::unbox
