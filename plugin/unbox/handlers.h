// SPDX-License-Identifier: GPL-3.0-or-later
// The code that handles a failure, and what runs on the way to a statement. Needs dominators.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

struct handler_code {
  std::vector<gimple *> statements;
  std::vector<edge> paths;
  bool is_complete = true;
};

// What can run after START if NULL_NAME is null there, up to the block STOP.
handler_code follow_handler(edge start, tree null_name, basic_block stop);

bool has_effect(gimple *stmt);

std::vector<tree> names_used_by(const handler_code &code);

bool comes_before(gimple *first, gimple *second);

// The statements that run on every path from FROM to PLACE, which it dominates, in order.
std::vector<gimple *> dominating_statements(gimple *from, gimple *place);

} // namespace rcopt::unbox
