// SPDX-License-Identifier: GPL-3.0-or-later
#include "scalarise/cleanup.h"

#include "scalarise/marking.h"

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

} // namespace

void fix_up_cfg() {
  run_passes({"tree-fixup_cfg2"});
}

void propagate_values() {
  run_passes({"tree-ccp1", "tree-forwprop1", "tree-fre1", "tree-cddce1"});
  normalise_markers();
}

void scalarise_aggregates() {
  run_passes({"tree-ccp1", "tree-forwprop1", "tree-ehcleanup1", "tree-esra", "tree-fre1",
              "tree-dse1", "tree-cddce1", "tree-phiopt1", "tree-ethread"});
  propagate_values();
}

} // namespace rcopt
