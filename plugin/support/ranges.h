// SPDX-License-Identifier: GPL-3.0-or-later
// Snapshots of GIMPLE's lists, for range-based loops that may change what they visit.
// All leave out debug statements, so that no decision depends on -g.
#pragma once

#include "support/gcc.h"

namespace rcopt {

std::vector<basic_block> blocks(function *fn);
// The reachable blocks, each before its successors except along back edges.
std::vector<basic_block> reverse_postorder(function *fn);
std::vector<edge> successors(basic_block block);
std::vector<edge> predecessors(basic_block block);

// Statements other than PHIs.
std::vector<gimple *> statements(basic_block block);
std::vector<gimple *> statements(function *fn);
std::vector<gcall *> calls(function *fn);
// PHIs other than the virtual one.
std::vector<gphi *> phis(basic_block block);
// The statements and PHIs that use the SSA name NAME, each once.
std::vector<gimple *> users(tree name);

// The SSA names that STMT reads, other than the virtual one.
std::vector<tree> operands(gimple *stmt);

// The indices of the blocks at whose start, after the PHIs, NAME is still needed.
std::set<int> blocks_where_live(tree name);

// The last statement of BLOCK, or null.
gimple *last_statement(basic_block block);
// The condition that ends BLOCK, or null.
gcond *ending_condition(basic_block block);

// The first statement that satisfies WANTED on some path from just after START, exceptions
// included. A path ends when a statement that satisfies STOP has completed.
gimple *find_after(gimple *start, const std::function<bool(gimple *)> &wanted,
                   const std::function<bool(gimple *)> &stop);

} // namespace rcopt
