// SPDX-License-Identifier: GPL-3.0-or-later
// Which callees the scalariser inlines: those that hide a primitive, take the address of a handle,
// or have a barrier on only some of their paths. A summary serves as well for the rest.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Whether NODE is modelled as a whole, so that its body is neither changed nor inlined.
bool is_opaque_to_scalariser(cgraph_node *node);

// Whether some hot path through BODY meets no barrier other than a primitive.
bool has_quiet_path(function *body);

// Whether BODY is inlined everywhere as it is, so that its callers may as well clean it up.
bool is_tiny(function *body);

// Where a call stands, from worst to best.
enum class call_site { cold, hot, in_loop, nowhere };

// The worst site at which the function with BODY is worth inlining. A body pass may ask for any
// callee of up to WANTED_SIZE statements. Unless BODY is SCALARISED, the answer is a hopeful guess.
call_site worst_site_to_inline(function *body, bool scalarised, bool has_ingredients,
                               int wanted_size);

// A guess at whether GCC itself would inline CALLEE, which has SIZE statements.
bool gcc_would_inline(cgraph_node *callee, int size);

// Judges the calls of the current function, and limits its growth.
class inline_budget {
public:
  inline_budget();

  // Whether to inline BODY, which is worth it from the site WORST on, at CALL. If so, it is paid
  // for.
  bool admits(const gcall *call, function *body, call_site worst);

private:
  std::vector<bool> m_hot;
  int m_left;
};

} // namespace rcopt
