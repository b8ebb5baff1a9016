// SPDX-License-Identifier: GPL-3.0-or-later
// The run-time tests that the pair pass makes on a count. Each returns the arm on which the test
// passes; CODE goes on after it.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// Whether the pointer of the marker STMT is sure to be dereferenced, so that it cannot be null.
bool is_dereferenced_next(gcall *stmt);

// The retain STMT meets none of its family's special cases.
emitter if_plain_retain(emitter &code, const gcall *stmt, bool dereferenced);

// RELEASE leaves its object alive, even after that many MORE releases.
emitter if_not_last(emitter &code, const marker &release, tree more = integer_zero_node);

// Aborts if RELEASE drops the last reference, where the model says how to tell.
void assert_not_last(emitter &code, const marker &release);

} // namespace rcopt
