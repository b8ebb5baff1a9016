// SPDX-License-Identifier: GPL-3.0-or-later
// What a statement does to a counted pointer that is one of its operands.
//
// Every use of a value falls in exactly one class. C and C++ declare no ownership, so the client
// supplies the two facts that GIMPLE lacks: whether the function owns the value, and what a callee
// does with an argument. With neither, the answers are the cautious ones.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// In rising order of what a use may do: a statement that uses a value twice has the later class.
enum class operand_ownership {
  // The object plays no part: a debug statement, or `p == 0`.
  none,
  // The object must be alive at this statement only: `x = p->f`, `p->f = x`, `retain (p)`.
  instantaneous_use,
  // The object must be alive until the call returns, and the callee keeps nothing: `length (p)`.
  borrow,
  // As `borrow`, and the result is valid only while the object is: `item = first (p)`.
  nested_borrow,
  // The result points into the object: `q = &p->f`, `q = p + 8`.
  interior_pointer,
  // The result is the same borrowed pointer: `q = p`, `q = (T *) p`, `return p`.
  forwarding_borrow,
  // A borrowed pointer enters a PHI, so the borrow goes on under the PHI's name.
  reborrow,
  // `release (p)` while another reference is known to outlive it: the object cannot die here.
  end_borrow,
  // The result takes over an owned reference: a copy, a PHI, `return p`, or the store `*q = p`.
  forwarding_consume,
  // The reference is given up and the object may die: `release (p)`, or a callee that steals it.
  destroying_consume,
  // The address is observed as a number: `n = (long) p`, `p == q`, `p - q`.
  bitwise_escape,
  // The pointer goes where it cannot be followed: an unknown callee, an `asm`, a vector, or the
  // store `*q = p` of a pointer that is not owned.
  pointer_escape,
};

// How the function holds the value that it asks about.
enum class value_ownership {
  // It has no reference of its own, or does not know.
  borrowed,
  // It has a reference, which may be the last.
  owned,
  // It has a reference, within the lifetime of another one.
  nested,
};

// What a callee does with one argument.
enum class parameter_use {
  unknown,
  // Uses it during the call, and keeps nothing.
  borrows,
  // Borrows it, and returns something that lives as long as it does.
  lends,
  // Returns it.
  forwards,
  retains,
  releases,
  // Takes over the caller's reference.
  consumes,
};

// Says what CALL does with its argument number INDEX, from 0.
using parameter_oracle = std::function<parameter_use(const gcall *call, unsigned index)>;

// The class of the use that the statement or PHI USER makes of VALUE, usually an SSA name.
// Without an ORACLE, every callee is unknown.
operand_ownership classify(gimple *user, tree value,
                           value_ownership held = value_ownership::borrowed,
                           const parameter_oracle &oracle = nullptr);

// The class as dumps spell it, such as "instantaneous use".
const char *name_of(operand_ownership use);

} // namespace rcopt
