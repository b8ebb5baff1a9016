// SPDX-License-Identifier: GPL-3.0-or-later
// Inlines chosen bodies into the current function, before GCC's own inliners run.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Whether GCC's rules allow the function CALLEE, whose stand-in is BODY, in the current function.
bool can_inline(cgraph_node *callee, cgraph_node *body);

// Replaces each call with the body beside it.
void inline_calls(const std::vector<std::pair<gcall *, cgraph_node *>> &chosen);

// The number of statements of FN that become code.
int size_of(function *fn);
int size_of(basic_block block);

} // namespace rcopt
