// SPDX-License-Identifier: GPL-3.0-or-later
// Scratch bodies: private clones on which the passes try their changes, and which callers inline.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Makes a function current, without call graph edges, and gives it its edges back at the end.
class editing_scope {
public:
  explicit editing_scope(cgraph_node *node);
  ~editing_scope();
  editing_scope(const editing_scope &) = delete;
  editing_scope &operator=(const editing_scope &) = delete;
};

// Whether NODE has nothing that rules out cloning it and moving code in it.
bool can_scalarise(cgraph_node *node);

// A clone of NODE with the same parameters, local to this translation unit.
cgraph_node *clone_function(cgraph_node *node, const char *suffix, bool numbered);

} // namespace rcopt
