// SPDX-License-Identifier: GPL-3.0-or-later
// What a function does with the objects that its pointer parameters point to.
#pragma once

#include "analysis/address-walker.h"

namespace rcopt {

// A client of the address walker that looks into callees.
use_verdict summary_verdict(const address_use &use);

// Whether the call that is given an address in USE may write any of the LENGTH bytes at START.
bool call_may_write(const address_use &use, HOST_WIDE_INT start, HOST_WIDE_INT length);

// Whether that call would do the same with any other object that has the same contents.
bool call_only_reads(const address_use &use);

void forget_parameter_summaries(cgraph_node *node);

// For the dump: ", p borrowed, q written, r captured".
std::string describe_parameters(cgraph_node *node);

} // namespace rcopt
