// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the bundled models and the user's.
#pragma once

#include "model/document.h"

namespace rcopt::model {

// Reads the user's models now, and the bundled ones once the source has been parsed.
void load_models();

// Adds the model called NAME.
void parse_and_add(const std::string &name, std::string_view text, bool bundled);

} // namespace rcopt::model
