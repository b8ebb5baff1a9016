// SPDX-License-Identifier: GPL-3.0-or-later
// The unboxing pass: keeps numbers out of their boxes, through branches and loops.
//
//   sum = box (0.0);                        s = 0.0;
//   loop:                                   loop:
//     next = add (sum, item);                 if (!is_float (item))
//     release (sum);                  =>        { sum = box (s); goto the original call; }
//     sum = next;                             s = s + item->value;
//   return sum;                             return box (s);
//
// The pass runs the function at compile time. A new box starts out virtual: its kind and count are
// known and its payload is in a register. Retains, releases, type tests and modelled operations
// change only that knowledge. A block is copied for each state that reaches it, so no tag is tested
// at run time, and two names for one box are known to be that.
//
// It is safe because a virtual box is allocated, with its count, just before the first statement
// that could tell: any use that is not understood (interpreter.cc), and any call that could see a
// shared box's count or spoil a later allocation (context.h). An operation whose guard fails is
// made for real, so errors need no model (shortcuts.cc). A delayed allocation that fails goes where
// the source's would have (failure.h).
//
// planner.h decides, plan.h describes the change, and rewrite.h makes it. Boxes that are structs
// need none of this; see struct-boxes.h.
#pragma once

#include "scalarise/body-pass.h"

namespace rcopt {

const body_pass &unbox_pass();

} // namespace rcopt
