// SPDX-License-Identifier: GPL-3.0-or-later
// Places in memory that hold a counted pointer or struct, and that only the current function can
// reach.
#pragma once

#include "analysis/address-walker.h"

namespace rcopt {

struct slot {
  // A local variable, or the pointer to a by-value parameter or to the result.
  tree base;
  HOST_WIDE_INT offset;
  tree type;

  HOST_WIDE_INT size() const { return int_size_in_bytes(type); }
  bool is_parameter() const {
    return TREE_CODE(DECL_P(base) ? base : SSA_NAME_VAR(base)) == PARM_DECL;
  }
};

struct slot_uses {
  // Loads of exactly the slot.
  std::vector<gassign *> loads;
  // Some other load overlaps it.
  bool is_read_in_part = false;
  // Assignments to the whole slot, each with the position of the slot in its right side.
  std::vector<std::pair<gassign *, HOST_WIDE_INT>> copies;
  // Other statements that may write it.
  std::vector<gimple *> writes;
  // Calls that are given its address and leave it as it is.
  std::vector<gcall *> readers;
};

// The slot of TYPE at the memory reference REF, if it lies in an object that starts out private.
std::optional<slot> private_slot_at(tree ref, tree type);

// Fails if the address gets anywhere that the walker cannot follow.
std::optional<slot_uses> find_slot_uses(const slot &place, address_walker &walker);

} // namespace rcopt
