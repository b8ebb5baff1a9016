// SPDX-License-Identifier: GPL-3.0-or-later
// Whether each model describes the code being compiled. One that does not is off as a whole.
#pragma once

#include "model/document.h"

namespace rcopt::model {

// A new model, which is on.
source &new_source(const std::string &name, bool bundled);

// Reads the [layout] section.
void read_layout(const value &section);

// Compares the records that TYPE leads to with the layouts that the models state.
void check_layouts(tree type);

void turn_off(source &model, const std::string &reason);

// Says under -fopt-info-missed which models have been turned off since the last call.
void report_misfits();

} // namespace rcopt::model
