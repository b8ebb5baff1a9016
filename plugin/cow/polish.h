// SPDX-License-Identifier: GPL-3.0-or-later
// Last touches to the fast copies, so that GCC's later passes make the best of them.
#pragma once

#include "cow/checks.h"

namespace rcopt::cow {

// COPIED holds the statements of the current function's fast copies.
void polish_copies(const statement_set &copied);

} // namespace rcopt::cow
