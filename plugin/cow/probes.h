// SPDX-License-Identifier: GPL-3.0-or-later
// Under `verify`, each load that a fast copy leaves out is made anyway and compared with the value
// that stands in for it. Until the pass ends the comparison is a call without effects, so that the
// enclosing loops are treated as they are without `verify`.
#pragma once

#include "support/gcc.h"

namespace rcopt::cow {

// Inserts, before LOAD, a probe of whether it yields EXPECTED.
void add_probe(gimple *load, tree expected);

bool is_probe(const gimple *stmt);

// GCC's estimate of the cost of STMT, in which probes are free.
int weigh(gimple *stmt, eni_weights &weights);

// Turns the probes of the current function into assertions.
void expand_probes();

} // namespace rcopt::cow
