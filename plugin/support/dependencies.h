// SPDX-License-Identifier: GPL-3.0-or-later
// Tells build systems and compiler caches that an object depends on the plugin and the user's
// models.
#pragma once

#include "support/gcc.h"

namespace rcopt {

void register_dependencies(const plugin_name_args &plugin);

} // namespace rcopt
