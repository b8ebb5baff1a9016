// SPDX-License-Identifier: GPL-3.0-or-later
// Conditions that test pointers for null, also by way of `&`, `|` and `__builtin_expect`.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

std::vector<tree> pointers_tested_by(const gcond *condition);

// The edge that CONDITION takes whenever NAME is null, or null.
edge edge_if_null(gcond *condition, tree name);

} // namespace rcopt::unbox
