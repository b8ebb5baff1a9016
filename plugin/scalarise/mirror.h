// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a copy in a register of each counted pointer that lives in private memory.
//
//   h.p = a; retain (a);             h.p = a; m = a; retain (a);
//   print (&h);               =>     print (&h);
//   release (h.p);                   release (m);
//
// SRA gives up on `h` because its address is taken, and FRE forgets `h.p` at the call and makes no
// PHIs. The address walker finds every statement that can write the slot, so the register can
// follow it. The stores stay, for the callees that read them.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Works on the current function. Returns whether it changed anything.
bool mirror_counted_slots();

} // namespace rcopt
