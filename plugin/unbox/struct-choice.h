// SPDX-License-Identifier: GPL-3.0-or-later
// Which calls on struct boxes are worth spelling out. Each costs a guard of some thirty bytes.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

bool makes_number(gcall *call);
bool reads_number(gcall *call);
bool is_on_number(gcall *call);

// The calls of the current function that run repeatedly, or are on a number that is both made and
// read here, and the other calls on the same variables. Variables that are never seen to hold a
// number are left out. There are none if few calls are on numbers.
std::vector<gcall *> struct_box_calls();

} // namespace rcopt::unbox
