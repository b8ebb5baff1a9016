// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that takes uniqueness checks out of loops.
#pragma once

namespace rcopt::cow {

void register_passes();

} // namespace rcopt::cow
