// SPDX-License-Identifier: GPL-3.0-or-later
// The declarations of the file that a model could name. Call these once its bodies are lowered.
#pragma once

#include "support/gcc.h"

namespace rcopt::model {

// The functions that the file defines or uses.
std::vector<tree> functions_in_unit();

// The named fields of each record of which the file uses a field.
std::vector<tree> fields_in_unit();

} // namespace rcopt::model
