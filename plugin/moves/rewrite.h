// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a copy of a container take the buffer over, whenever its source is the only owner.
#pragma once

#include "moves/layout.h"

namespace rcopt::moves {

// Each works on the current function. `finish_edits` must follow the last.
void move_instead_of_constructing(gcall *copy, tree type, const layout &shape);
void release_after_assigning(gcall *copy, const layout &shape);

} // namespace rcopt::moves
