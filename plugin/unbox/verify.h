// SPDX-License-Identifier: GPL-3.0-or-later
// The `verify` option: checks at run time that the library agrees with its model.
#pragma once

#include "unbox/operations.h"

namespace rcopt::unbox {

// In ARM, makes CALL for real, on boxes that exist for just that long, and aborts unless it gives
// the result and the stores of CHOICE, or a box with PAYLOAD. VIRTUAL_KINDS says which arguments
// need such a box. An operation that changes or consumes its operand is not checked.
void verify_shortcut(guarded_code &arm, gcall *call, const application &choice,
                     const std::vector<const model::box_kind *> &virtual_kinds, tree payload);

} // namespace rcopt::unbox
