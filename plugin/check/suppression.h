// SPDX-License-Identifier: GPL-3.0-or-later
// The two ways in which a user turns warnings off; see include/rcopt-warn.h.
#pragma once

#include "support/gcc.h"

namespace rcopt::check {

// Makes the compiler accept the attribute of RCOPT_UNCHECKED_FUNCTION, with or without `warn`.
void register_suppression_attribute(const char *plugin_name);

// Whether a warning at WHERE, in the current function, is turned off.
bool is_suppressed(location_t where);

} // namespace rcopt::check
