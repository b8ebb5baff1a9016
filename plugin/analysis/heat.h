// SPDX-License-Identifier: GPL-3.0-or-later
// Guesses at how often code runs, for use before GCC has estimated a profile.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// By block index, whether the block is hot. It is not if it runs only after an exception, a hint
// that it is unlikely, a failed retain or the release of a last reference, or if it cannot return.
std::vector<bool> hot_blocks(function *fn);

// How much more often than the function's entry BLOCK is taken to run.
int weight_of(const_basic_block block);
int weight_of(const gimple *stmt);

bool has_loop(function *fn);

// Whether the current function, or the one that it is a clone of, calls itself or is called in a
// loop.
bool is_called_repeatedly();

} // namespace rcopt
