// SPDX-License-Identifier: GPL-3.0-or-later
// Which callees the scalariser inlines: those that hide a primitive or take the address of a
// handle.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Whether NODE is modelled as a whole, so that its body is neither changed nor inlined.
bool is_opaque_to_scalariser(cgraph_node *node);

// Whether NODE, which has not been optimised, may be small enough to inline once it has.
bool may_shrink_to_inline(cgraph_node *node, bool has_ingredients);

// Limits the growth of one caller.
class inline_budget {
public:
  explicit inline_budget(int caller_size);

  // Whether to inline CALLEE, whose scratch body has SIZE statements. If so, it is paid for.
  bool admits(cgraph_node *callee, int size, bool has_ingredients);

private:
  int m_left;
};

} // namespace rcopt
