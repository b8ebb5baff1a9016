// SPDX-License-Identifier: GPL-3.0-or-later
// The -fplugin-arg-rcopt-* options.
#pragma once

#include "support/gcc.h"

namespace rcopt {

struct option_set {
  bool cow = true;
  bool pairs = true;
  bool unbox = true;
  bool warn = false;
  bool verify = false;
  bool relaxed_counts = false;
  bool list_matches = false;
  std::optional<unsigned long> bisect;
  std::vector<std::string> model_files;
};

const option_set &options();

// Stops the compilation if an option is wrong.
void parse_options(const plugin_name_args &plugin);

extern const char options_help[];

} // namespace rcopt
