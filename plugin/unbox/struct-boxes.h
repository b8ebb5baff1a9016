// SPDX-License-Identifier: GPL-3.0-or-later
// Boxes that are structs, such as a variant or a tagged value.
//
//   v = number (x);            v.tag = NUMBER; v.bits = x;
//   y = number_value (v);  =>  y = v.tag == NUMBER ? v.bits : number_value (v);
//   free (v);                  if (v.tag != NUMBER) free (v);
//
// Such a box has no identity and no allocation to delay. It is enough to spell out each call,
// behind its guard: GCC then keeps the words in registers, through PHIs, and folds the tests.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

void expand_struct_boxes(const std::vector<gcall *> &chosen);

} // namespace rcopt::unbox
