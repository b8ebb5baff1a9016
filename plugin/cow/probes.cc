// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/probes.h"

#include "cow/checks.h"
#include "support/emit.h"
#include "support/passes.h"
#include "support/ranges.h"

namespace rcopt::cow {
namespace {

tree probe_function;
constexpr const char *probe_name = "rcopt_probe";

tree declare_probe() {
  tree type = build_function_type_list(void_type_node, boolean_type_node, NULL_TREE);
  tree declaration = build_fn_decl("rcopt_cow_probe", type);
  DECL_IS_NOVOPS(declaration) = true;
  return keep_alive(declaration);
}

} // namespace

void add_probe(gimple *load, tree expected) {
  if (!probe_function)
    probe_function = declare_probe();
  tree actual = make_temp_ssa_name(TREE_TYPE(gimple_get_lhs(load)), nullptr, probe_name);
  tree promised = make_temp_ssa_name(TREE_TYPE(actual), nullptr, probe_name);
  tree same = make_temp_ssa_name(boolean_type_node, nullptr, probe_name);
  tree source =
      is_count_load(load) ? count_in_memory(load) : unshare_expr(gimple_assign_rhs1(load));
  gimple_stmt_iterator at = gsi_for_stmt(load);
  for (gimple *stmt : std::initializer_list<gimple *>{
           gimple_build_assign(actual, source), gimple_build_assign(promised, expected),
           gimple_build_assign(same, EQ_EXPR, actual, promised),
           gimple_build_call(probe_function, 1, same)}) {
    gimple_set_location(stmt, gimple_location(load));
    gsi_insert_before(&at, stmt, GSI_SAME_STMT);
  }
}

bool is_probe(const gimple *stmt) {
  return probe_function && is_gimple_call(stmt) && gimple_call_fndecl(stmt) == probe_function;
}

int weigh(gimple *stmt, eni_weights &weights) {
  tree result = gimple_get_lhs(stmt);
  const bool feeds_probe = result && TREE_CODE(result) == SSA_NAME &&
                           SSA_NAME_IDENTIFIER(result) == get_identifier(probe_name);
  return is_probe(stmt) || feeds_probe ? 0 : estimate_num_insns(stmt, &weights);
}

void expand_probes() {
  for (gcall *probe : calls(cfun))
    if (is_probe(probe)) {
      emitter::before(probe).verify(gimple_call_arg(probe, 0),
                                    "a container changed where its model says that it cannot");
      remove_statement(probe);
    }
}

} // namespace rcopt::cow
