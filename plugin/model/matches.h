// SPDX-License-Identifier: GPL-3.0-or-later
// The option `list-matches`: prints what each name in the user's models matches in this file.
#pragma once

#include "model/index.h"

namespace rcopt::model {

// Remembers that pattern ID, which names a FUNCTION_DECL or a FIELD_DECL, is TEXT in ENTRY.
void note_pattern(pattern_id id, tree_code kind, const std::string &text, const value &entry);

void register_match_listing(const char *plugin_name);

} // namespace rcopt::model
