// SPDX-License-Identifier: GPL-3.0-or-later
// Follows the paths through one function.
#pragma once

#include "check/contract.h"

namespace rcopt::check {

// Gives the contract of a call in the function that is being explored.
using contract_source = std::function<contract(const gcall *)>;

struct exploration {
  // What a caller sees. It may be trusted only if no budget ran out.
  contract summary;
  bool is_complete = true;
};

// Explores the current function, and adds what is wrong with it to REPORT.
exploration explore(const contract_source &contract_of, findings &report);

} // namespace rcopt::check
