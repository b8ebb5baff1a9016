// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the file's annotations into a model.
#pragma once

#include "support/gcc.h"

namespace rcopt::model {

// Arranges for that model to be added before any pass reads the models.
void register_annotated_model(const char *plugin_name);

} // namespace rcopt::model
