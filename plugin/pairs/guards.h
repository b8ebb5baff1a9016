// SPDX-License-Identifier: GPL-3.0-or-later
// The run-time tests that the pair pass makes on a count. Each returns the arm on which the test
// passes; CODE goes on after it.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// The retain STMT meets none of its family's special cases.
emitter if_plain_retain(emitter &code, const gcall *stmt);

// RELEASE leaves its object alive.
emitter if_not_last(emitter &code, const marker &release);

// Aborts if RELEASE drops the last reference, where the model says how to tell.
void assert_not_last(emitter &code, const marker &release);

} // namespace rcopt
