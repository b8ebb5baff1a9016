// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that turns the last copy of a copy-on-write container into a move.
#pragma once

namespace rcopt::moves {

// Call it before the scalariser is registered.
void register_pass();

} // namespace rcopt::moves
