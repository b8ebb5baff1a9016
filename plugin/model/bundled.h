// SPDX-License-Identifier: GPL-3.0-or-later
// The files under models/, compiled into the plugin.
#pragma once

#include <string_view>
#include <vector>

namespace rcopt::model {

struct bundled_model {
  // The path below models/, without ".toml".
  std::string_view name;
  // Identifiers of which every file that uses the library has one. Empty if any file may use it.
  std::vector<const char *> signs;
  std::string_view text;
};

std::vector<bundled_model> bundled_models();

} // namespace rcopt::model
