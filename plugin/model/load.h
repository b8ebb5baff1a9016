// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the bundled models and the user's.
#pragma once

#include "model/document.h"

namespace rcopt::model {

void load_models();

// Adds the model called NAME, whose parsed text is ROOT.
void add_model(const std::string &name, const node &root, bool bundled);

} // namespace rcopt::model
