// SPDX-License-Identifier: GPL-3.0-or-later
// The entry point: reads the options and the models, and registers the passes.
#include "support/gcc.h"

#include "plugin-version.h"

#include "check/pass.h"
#include "cow/pass.h"
#include "model/annotated-model.h"
#include "model/load.h"
#include "moves/pass.h"
#include "model/matches.h"
#include "pairs/pass.h"
#include "scalarise/scalariser.h"
#include "support/dependencies.h"
#include "support/options.h"
#include "support/passes.h"
#include "unbox/pass.h"
#include "analysis/revealed-counts.h"

// GCC looks these two symbols up by name.
#pragma GCC visibility push(default)
extern "C" {
int plugin_is_GPL_compatible;
}
#pragma GCC visibility pop

namespace rcopt {
namespace {

// Compares only the version number. Some distributions' compilers report a configuration that
// differs from that of their own headers, which `plugin_default_version_check` would refuse.
void check_compiler_version(const plugin_gcc_version &running) {
  if (strcmp(running.basever, gcc_version.basever) != 0)
    fatal_error(UNKNOWN_LOCATION,
                "rcopt: the plugin was built for GCC %s, but this is GCC %s; rebuild it with "
                "%<make CXX=COMPILER BUILD=DIRECTORY%>, naming the g++ of this version",
                gcc_version.basever, running.basever);
}

void register_passes() {
  cow::register_passes();
  std::vector<const body_pass *> body_passes;
  if (options().unbox)
    body_passes.push_back(&unbox_pass());
  if (options().pairs) {
    moves::register_pass();
    body_passes.push_back(&pair_pass());
  }
  register_scalariser(body_passes);
}

} // namespace
} // namespace rcopt

__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin,
                                                       plugin_gcc_version *version) {
  static plugin_info about = {RCOPT_VERSION, rcopt::options_help};
  rcopt::check_compiler_version(*version);
  register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &about);
  rcopt::parse_options(*plugin);
  rcopt::initialise_passes(plugin->base_name);
  rcopt::register_dependencies(*plugin);
  // Of the passes at one place and the callbacks for one event, the last to be registered runs
  // first.
  rcopt::check::register_pass(plugin->base_name);
  rcopt::register_passes();
  rcopt::register_revealed_counts();
  rcopt::model::register_match_listing(plugin->base_name);
  rcopt::model::register_annotated_model(plugin->base_name);
  rcopt::model::load_models();
  return 0;
}
