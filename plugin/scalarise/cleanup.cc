// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/cleanup.h"

#include "scalarise/marking.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// Each pass opens and closes its own dump, so the plugin's is closed meanwhile.
void run_passes(std::initializer_list<const char *> dump_names) {
  opt_pass *self = current_pass;
  pass_fini_dump_file(self);
  for (const char *name : dump_names)
    execute_one_pass(g->get_passes()->get_pass_by_name(name));
  current_pass = self;
  pass_init_dump_file(self);
}

bool has_aggregate_variable() {
  return std::any_of(begin(cfun->local_decls), end(cfun->local_decls),
                     [](tree variable) { return VAR_P(variable) && !is_gimple_reg(variable); });
}

bool tests_constant_flag(basic_block block) {
  const gcond *condition = ending_condition(block);
  tree flag = condition ? gimple_cond_lhs(condition) : NULL_TREE;
  auto *phi = flag && TREE_CODE(flag) == SSA_NAME && integer_zerop(gimple_cond_rhs(condition))
                  ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(flag))
                  : nullptr;
  for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
    if (TREE_CODE(gimple_phi_arg_def(phi, i)) == INTEGER_CST && INTEGRAL_TYPE_P(TREE_TYPE(flag)))
      return true;
  return false;
}

} // namespace

void fix_up_cfg() {
  run_passes({"tree-fixup_cfg2"});
}

void propagate_values() {
  run_passes({"tree-ccp1", "tree-forwprop1", "tree-fre1", "tree-cddce1"});
  normalise_markers();
}

void scalarise_aggregates() {
  if (has_aggregate_variable())
    run_passes({"tree-ccp1", "tree-forwprop1", "tree-ehcleanup1", "tree-esra", "tree-fre1",
                "tree-dse1", "tree-cddce1", "tree-phiopt1", "tree-ethread"});
  else
    run_passes({"tree-ccp1", "tree-ehcleanup1", "tree-phiopt1", "tree-ethread"});
  propagate_values();
}

void thread_flags() {
  const std::vector<basic_block> all = blocks(cfun);
  if (std::none_of(all.begin(), all.end(), tests_constant_flag))
    return;
  run_passes({"tree-mergephi1", "tree-thread1"});
  propagate_values();
}

} // namespace rcopt
