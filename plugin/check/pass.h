// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that warns of leaks, over-releases and uses after release.
#pragma once

namespace rcopt::check {

void register_pass(const char *plugin_name);

} // namespace rcopt::check
