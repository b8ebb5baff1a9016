// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a virtual call a barrier only if it goes to an overrider in another file.
//
//   retain (p);                       retain (p);
//   n = p->size ();            =>     f = p->vtable[size];
//   release (p);                      if (f == &Disc::size || f == &Box::size) n = f (p);  // quiet
//                                     else n = f (p);                                     // cold
//                                     release (p);
//
// Both arms make the same call, so this alone changes nothing.
#pragma once

namespace rcopt {

// Each works on the current function.
void speculate_on_virtual_calls();

// GCC may merge the two arms again, so neither may claim in the end that it cannot throw.
void end_speculation();

} // namespace rcopt
