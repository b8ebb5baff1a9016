// SPDX-License-Identifier: GPL-3.0-or-later
// Folds the tests on the tags of boxes that are structs.
//
//   tag = PHI <EMPTY, &int_type>
//   if (tag == &double_type) ...                                  // never
//   else if (tag == &int_type) ... else if (tag == EMPTY) ...     // always, by then
//
// GCC's constant propagation knows one value per name, and cannot tell two external addresses
// apart. This one knows a small set of values, and follows only the edges that they can take.
#pragma once

namespace rcopt::unbox {

// Works on the current function. Returns whether it changed anything.
bool fold_tag_tests();

} // namespace rcopt::unbox
