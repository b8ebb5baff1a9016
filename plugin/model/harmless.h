// SPDX-License-Identifier: GPL-3.0-or-later
// The [harmless] section: external functions that leave counts alone.
#pragma once

#include "model/document.h"

namespace rcopt::model {

// A harmless function drops no reference but those it took itself, reads no count, does not
// synchronise and runs no code of the program. What it is given as a pointer to const it neither
// writes nor keeps, though it may return it. A method writes only its own object.
enum class harmless_kind {
  plain,
  // It also returns its first argument, always.
  returns_argument,
  // It also releases, last of all, the counted structs that it is given by value.
  consumes_structs,
};

void read_harmless(const value &section);

// FNDECL may be null.
std::optional<harmless_kind> harmless_kind_of(tree fndecl);

} // namespace rcopt::model
