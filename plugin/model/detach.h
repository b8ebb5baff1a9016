// SPDX-License-Identifier: GPL-3.0-or-later
// The [[detach]] section: methods that give a handle a buffer of its own, and do nothing else.
#pragma once

#include "model/expression.h"

namespace rcopt::model {

struct detach_method {
  // Over the handle's address `p`: when the method changes more than the address of the elements,
  // as it does for a null string.
  expression needed_if;
};

void read_detach(const value &section);

// FNDECL may be null.
const detach_method *detach_method_of(tree fndecl);

bool is_detach(const gimple *stmt);

} // namespace rcopt::model
