// SPDX-License-Identifier: GPL-3.0-or-later
// Moves the operations around a call into a local clone of the callee, where they can be paired.
//
//   retain (p);                              use_borrowed (p);
//   use_and_release (p);              =>
//                                            use_borrowed (p) { retain (p); ...; release (p); }
//
//   tmp.p = p; retain (p);                   tmp.p = p;
//   set (&tmp);                       =>     set_borrowed (&tmp);
//   release (tmp.p);
//                                            set_borrowed (h) {
//                                              retain (h->p); ...; release (h->p);
//                                            }
//
// The retain crosses no barrier, and the release crosses nothing that touches memory, so this alone
// changes nothing. If the callee throws, the retain has been done and the caller's cleanup
// releases. The original function stays as it is for all other callers.
//
// A clone may also lend its result: it releases the reference at its end, and the caller retains it
// again. That is safe only if the clone is then quiet, so that this release is never the last.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Works on the current function. Returns the gain.
int call_borrowing_clones();

} // namespace rcopt
