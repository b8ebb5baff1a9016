// SPDX-License-Identifier: GPL-3.0-or-later
// Takes the current function out of SSA form, so that its blocks can be copied and rewired freely.
// Each name becomes a variable, which `finish_edits` turns into names again.
#pragma once

#include "support/gcc.h"

namespace rcopt::unbox {

class variable_map {
public:
  // Removes every PHI. The caller must put assignments on the edges instead.
  variable_map();
  variable_map(const variable_map &) = delete;
  ~variable_map();

  // The variable for OPERAND, if it is an SSA name; otherwise a copy of OPERAND.
  tree operator()(tree operand);

private:
  void demote(gimple *stmt);

  std::map<unsigned, tree> m_variables;
};

// A copy of BLOCK without its labels, with edges to the same successors. It notes each statement's
// copy in COPIES.
basic_block copy_block(basic_block block, std::map<const gimple *, gimple *> &copies);

// Gives STMT, which ends its block, an exception edge to a new landing pad of REGION. The pad's
// block, which leads to TARGET, is returned.
basic_block add_landing_pad(gimple *stmt, eh_region region, basic_block target);

} // namespace rcopt::unbox
