// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/interposition.h"

#include "analysis/callees.h"
#include "scalarise/scratch.h"
#include "support/emit.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

void redirect_calls(cgraph_node *caller, const cgraph_node *from, cgraph_node *to) {
  for (cgraph_edge *call = caller->callees; call; call = call->next_callee)
    if (call->callee == from) {
      call->redirect_callee(to);
      gimple_call_set_fndecl(call->call_stmt, to->decl);
    }
}

tree as_operand(emitter &code, tree parameter) {
  if (is_gimple_reg(parameter))
    return get_or_create_ssa_default_def(cfun, parameter);
  return is_gimple_reg_type(TREE_TYPE(parameter)) ? code.load(parameter) : parameter;
}

// Ends CODE with `return FALLBACK (the parameters)`.
void forward_to(emitter &code, cgraph_node *fallback) {
  auto_vec<tree> arguments;
  for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
    arguments.safe_push(as_operand(code, parameter));
  gcall *call = gimple_build_call_vec(fallback->decl, arguments);
  tree result = DECL_RESULT(cfun->decl), type = TREE_TYPE(result);
  if (DECL_BY_REFERENCE(result)) {
    result = get_or_create_ssa_default_def(cfun, result);
    gimple_call_set_lhs(call, build_simple_mem_ref(result));
  } else {
    if (!aggregate_value_p(result, cfun->decl) || is_gimple_reg_type(type))
      result = VOID_TYPE_P(type)          ? NULL_TREE
               : is_gimple_reg_type(type) ? make_ssa_name(type)
                                          : create_tmp_var(type);
    gimple_call_set_lhs(call, result);
  }
  gimple_call_set_return_slot_opt(call, DECL_BY_REFERENCE(DECL_RESULT(cfun->decl)) ||
                                            result == DECL_RESULT(cfun->decl));
  code.add(call);
  code.add(gimple_build_return(result));
  remove_edge(single_succ_edge(code.block()));
  make_single_succ_edge(code.block(), EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
}

} // namespace

recursion_binding::recursion_binding(cgraph_node *node) : m_node(node) {
  // Through an alias, the body may run although its own name leads elsewhere.
  if (node->get_availability() != AVAIL_INTERPOSABLE || node->has_aliases_p() ||
      DECL_EXTERNAL(node->decl) || lookup_attribute("noipa", DECL_ATTRIBUTES(node->decl)))
    return;
  for (cgraph_edge *call = node->callees; call && !m_alias; call = call->next_callee)
    if (call->callee == node)
      m_alias = safe_dyn_cast<cgraph_node *>(node->noninterposable_alias());
  if (m_alias)
    redirect_calls(node, node, m_alias);
}

recursion_binding::~recursion_binding() {
  if (m_alias)
    redirect_calls(m_node, m_alias, m_node);
}

tree local_address_of(cgraph_node *definition) {
  if (definition->get_availability() >= AVAIL_AVAILABLE)
    return build_fold_addr_expr(definition->decl);
  // GCC would no longer bind them once there is an alias.
  recursion_binding(definition).make_permanent();
  return build_fold_addr_expr(definition->noninterposable_alias()->decl);
}

interposition_guards::interposition_guards() {
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (!DECL_STRUCT_FUNCTION(node->decl) || !flag_shlib)
      continue;
    for (const gcall *stmt : calls(node->get_fun()))
      for (cgraph_node *body : local_callees(stmt)) {
        tree callee = gimple_call_fndecl(stmt);
        cgraph_node *symbol = callee ? cgraph_node::get(callee) : nullptr;
        m_calls[node].push_back(
            {symbol && is_replaceable_at_load(symbol) ? symbol : nullptr, body});
      }
  }
}

interposition_guards::~interposition_guards() {
  forget_assumed_definitions();
}

void interposition_guards::trust(cgraph_node *node) {
  m_trusted.insert(node);
  assume_not_replaced(node);
}

std::vector<cgraph_node *> interposition_guards::relied_on_by(cgraph_node *node) const {
  std::vector<cgraph_node *> symbols, pending = {node};
  std::unordered_set<cgraph_node *> seen = {node};
  while (!pending.empty() && !m_trusted.empty()) {
    const auto made = m_calls.find(pending.back());
    pending.pop_back();
    for (const call &next : made == m_calls.end() ? std::vector<call>() : made->second) {
      if (next.symbol && !m_trusted.count(next.body))
        continue;
      if (next.symbol && !std::count(symbols.begin(), symbols.end(), next.symbol))
        symbols.push_back(next.symbol);
      if (seen.insert(next.body).second)
        pending.push_back(next.body);
    }
  }
  return symbols;
}

bool can_fall_back(cgraph_node *node) {
  const std::vector<gimple *> body = statements(node->get_fun());
  // The labels of an asm may be why a function is `noclone`.
  return !TREE_THIS_VOLATILE(node->decl) && !DECL_DISREGARD_INLINE_LIMITS(node->decl) &&
         (tree_versionable_function_p(node->decl) ||
          std::none_of(body.begin(), body.end(), [](gimple *stmt) { return is_a<gasm *>(stmt); }));
}

cgraph_node *make_fallback(cgraph_node *node) {
  cgraph_node *copy = clone_function(node, "original", false);
  DECL_UNINLINABLE(copy->decl) = true;
  for (const char *on_calls : {"warning", "error"})
    DECL_ATTRIBUTES(copy->decl) =
        remove_attribute(on_calls, copy_list(DECL_ATTRIBUTES(copy->decl)));
  DECL_ATTRIBUTES(copy->decl) =
      tree_cons(get_identifier("cold"), NULL_TREE, DECL_ATTRIBUTES(copy->decl));
  return copy;
}

void guard_entry(const std::vector<cgraph_node *> &symbols, cgraph_node *fallback) {
  emitter code = emitter::at_entry();
  tree any_replaced = NULL_TREE;
  for (cgraph_node *symbol : symbols) {
    tree differs = code.compare(NE_EXPR, code.load(build_fold_addr_expr(symbol->decl)),
                                code.load(local_address_of(symbol->ultimate_alias_target())));
    any_replaced = any_replaced
                       ? code.compute(BIT_IOR_EXPR, boolean_type_node, any_replaced, differs)
                       : differs;
  }
  emitter replaced = code.branch(any_replaced, odds::unlikely).taken;
  forward_to(replaced, fallback);
  finish_edits();
}

} // namespace rcopt
