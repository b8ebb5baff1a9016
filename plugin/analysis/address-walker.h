// SPDX-License-Identifier: GPL-3.0-or-later
// Walks from an address to all of its transitive uses.
//
// The walk follows component and array references, MEM_REF and TARGET_MEM_REF, pointer arithmetic,
// pointer casts, conditional expressions, PHIs, and calls that return their argument. Each
// statement that does something else with the address is a use, which the client judges.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Ordered from best to worst.
enum class address_fate {
  // Every access has been seen.
  non_escaping,
  // The address lives on in a value of this function: its result, or a local closure or struct.
  dependent,
  // Code that the walk did not see may use the address.
  pointer_escape,
  // The walk met a statement that it does not understand, or ran out of budget.
  unknown,
};

// A distance in bytes from the start of the object, if it is constant.
using byte_offset = std::optional<HOST_WIDE_INT>;

struct address_use {
  enum class kind {
    load,
    store,
    end_of_life,
    comparison,
    call_argument,
    // A callee builds its result in the object. The same call is also reported as a store.
    return_slot,
    returned,
    // The address itself is stored in a local aggregate, such as a lambda.
    captured,
    // The address itself is stored elsewhere.
    stored,
    integer_cast,
    asm_operand,
    other,
  };

  kind what;
  gimple *stmt;
  // The memory reference of a load or store; otherwise the pointer.
  tree operand;
  byte_offset offset;
  // How many bytes from OFFSET a load or store may touch, if that is bounded.
  byte_offset size;
  // False if the pointer may also point into another object, as after a PHI.
  bool certain = true;
  // The position of a call argument.
  unsigned argument = 0;

  // Whether this load or store may touch any of the LENGTH bytes at START.
  bool may_overlap(HOST_WIDE_INT start, HOST_WIDE_INT length) const;
};

struct use_verdict {
  use_verdict(address_fate outcome, byte_offset result = std::nullopt)
      : fate(outcome), result_offset(result) {}

  // For a call argument, `dependent` means that the call may return it: the walk goes on from
  // there.
  address_fate fate;
  // The distance from such an argument to the result.
  byte_offset result_offset;
};

// What GCC itself knows about USE. A client passes on the uses that it has no opinion of.
use_verdict default_verdict(const address_use &use);

struct walk_result {
  address_fate fate = address_fate::non_escaping;
  // The first use with that fate, unless nothing escapes.
  gimple *cause = nullptr;
};

// Serves any number of walks, as long as the function's statements stay as they are.
class address_walker {
public:
  using client = std::function<use_verdict(const address_use &)>;

  explicit address_walker(function *fn) : m_function(fn) {}

  // Walks from BASE: a variable that lives in memory, or an SSA pointer. Stops at the first use
  // that is a pointer escape or unknown.
  walk_result walk(tree base, const client &judge = default_verdict);

private:
  const std::vector<gimple *> &mentions_of(tree variable);

  function *m_function;
  std::optional<std::unordered_map<tree, std::vector<gimple *>>> m_mentions;
};

} // namespace rcopt
