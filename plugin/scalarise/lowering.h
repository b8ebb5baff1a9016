// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the markers of the current function back into the code that they stand for.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// Lowers every marker and removes the fences.
void lower_markers();

// Lowers only the markers on structs.
void lower_struct_markers();

} // namespace rcopt
