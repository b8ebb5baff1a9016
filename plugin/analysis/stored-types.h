// SPDX-License-Identifier: GPL-3.0-or-later
// Which types a call may store to, as alias sets. This is what GCC's modref finds later.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Whether STMT may change the memory REF, or lets another thread do so.
bool may_overwrite(gimple *stmt, tree ref);

void forget_stored_types(cgraph_node *node);

} // namespace rcopt
