// SPDX-License-Identifier: GPL-3.0-or-later
// Whether a function is worth the compile time of a scratch body, and the code of a commit.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// False if, in each loop of FN and outside them, calls of unknown code far outnumber the statements
// that satisfy IS_OPPORTUNITY. Whatever the passes did would then be lost in the time of those
// calls.
bool is_worth_trying(function *fn, const std::function<bool(gimple *)> &is_opportunity);

// For the current function, into which ADDED statements have been inlined that GCC would have left
// in their callees, and which needs a cold copy of FALLBACK_SIZE statements.
bool is_worth_committing(int gain, int added, int fallback_size);

} // namespace rcopt
