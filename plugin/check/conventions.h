// SPDX-License-Identifier: GPL-3.0-or-later
// Turns what the models say about a callee into the contract of one call.
#pragma once

#include "check/contract.h"

namespace rcopt::check {

// The contract of CALL, whose callee follows RULES.
contract modelled_contract(const gcall *call, const model::convention &rules);

// Whether a parameter of TYPE is where a function reports an error, as `GError **` is.
bool is_error_parameter(tree type);

// The contract of a call about which nothing is known.
contract unknown_contract(const gcall *call);

} // namespace rcopt::check
