// SPDX-License-Identifier: GPL-3.0-or-later
// Removes retain/release pairs.
//
//   p = head; retain (p);                 p = head;
//   while (p) {                           while (p) {
//     sum += p->value;                      sum += p->value;
//     q = p->next; retain (q);      =>      p = p->next;
//     release (p); p = q;                 }
//   }
//
// A retain is left pending until a release of the same pointer cancels it. Anything that could see
// the count or drop another reference first performs the pending retains, so no object dies earlier
// or later than in the source. analysis/pending-retains.h has the argument in full.
//
// Where that happens only on some paths, a variable remembers whether the retain is still pending:
//
//   retain (p);                           pending = true;
//   if (rare) log ();               =>    if (rare) { retain (p); pending = false; log (); }
//   release (p);                          if (!pending) release (p);
#pragma once

#include "scalarise/body-pass.h"

namespace rcopt {

const body_pass &pair_pass();

} // namespace rcopt
