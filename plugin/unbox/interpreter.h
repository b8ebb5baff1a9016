// SPDX-License-Identifier: GPL-3.0-or-later
// Decides what each statement of a block becomes, given the state on entry.
#pragma once

#include "unbox/explorer.h"

namespace rcopt::unbox {

// Fills in RESULT, which is version NUMBER and starts in the state KNOWN.
void interpret(explorer &search, unsigned number, version &result, state known);

// The walk through one version.
struct walk {
  explorer &search;
  unsigned number;
  version &result;
  state known;

  object *object_of(tree operand);
  // A new virtual object for the result of SOURCE.
  object &create(const site &source, state &into);
  bool may_unbox(const site *source) const;
  // Notes which objects of BEFORE are gone in AFTER, whose statements have been removed.
  void note_deaths(const heap &before, const heap &after, unsigned in_version);

  // The program has just used a box of FAMILY, which may show that its context holds.
  void note_library_use(const model::box_family &family);

  // Allocates the objects CHOSEN, and those that they are linked to, before the statement of AT.
  void allocate(step &at, std::set<int> chosen);
  // The statement of AT stays. Allocates what it uses or could observe, and the objects ALSO.
  void keep(step &at, std::set<int> also = {});
};

// Handles CALL, which ends the block and has modelled operations. Returns whether it can still run.
bool interpret_operation(walk &here, gcall *call, step &at);

} // namespace rcopt::unbox
