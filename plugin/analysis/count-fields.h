// SPDX-License-Identifier: GPL-3.0-or-later
// Where code touches the fields that hold reference counts.
#pragma once

#include "model/counted.h"

namespace rcopt {

// The count field that POINTER is the address of, or lies within; or null.
tree count_field_at_address(tree pointer);
const model::counted_family *family_at_address(tree pointer);

// Whether TYPE is a record with a count in itself or in a base.
bool holds_count(tree type);

// Whether FIELD is a count whose increments and decrements are primitives.
bool counts_inline(tree field);

// The statements of FN that may read or write a count, primitives among them. FN must still spell
// out its fields, as it does until it is optimised.
std::vector<gimple *> count_accesses(function *fn);

} // namespace rcopt
