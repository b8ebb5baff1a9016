// SPDX-License-Identifier: GPL-3.0-or-later
// The attribute behind the macros of <rcopt.h>: rcopt("ROLE") or rcopt("ROLE", POSITION).
//
// An annotated declaration answers to two more kinds of name in a model: "@ROLE", and one that is
// its alone. annotated-model.h writes a model in those names, which loads like any other.
#pragma once

#include "support/gcc.h"

namespace rcopt::model {

void register_annotations(const char *plugin_name);

// Whether the file may hold an annotation. This is cheap.
bool may_have_annotations();

bool has_annotation(tree decl, std::string_view role);
// The positions that DECL's annotations with ROLE give.
std::vector<unsigned> annotated_positions(tree decl, std::string_view role);

// The name in a model of the annotated DECL alone.
std::string unique_name(tree decl);
// All the names that DECL has by its annotations.
std::vector<std::string> annotation_names(tree decl);

} // namespace rcopt::model
