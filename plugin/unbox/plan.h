// SPDX-License-Identifier: GPL-3.0-or-later
// The description of a change to a function: a version of each block for each state that reaches
// it.
#pragma once

#include "unbox/operations.h"
#include "unbox/state.h"
#include "unbox/webs.h"

namespace rcopt::unbox {

// A way from one version to another.
struct transfer {
  // The edge of the original function that it stands for.
  edge path;
  unsigned target;
  // Assignments to SSA names and registers, which all read before any writes.
  std::vector<std::pair<tree, tree>> moves;
};

// Allocates some virtual objects after all.
struct boxing {
  heap objects;
  std::set<int> chosen;
  // The SSA names that point into them.
  std::vector<std::pair<tree, value>> names;
  // Where a failed allocation goes. Without this, its null flows on or its exception leaves.
  std::optional<transfer> failure = {};
  // For a failure that throws, the region of that landing pad.
  eh_region region = nullptr;
};

// Sets NAME to an expression of a model over the payload of a box.
struct computation {
  tree name;
  const model::expression *source;
  tree payload;
};

// What becomes of one statement.
struct step {
  gimple *stmt;
  std::optional<boxing> before = {};
  // Shared boxes whose references are added to the real object's count first, or taken back.
  std::vector<object> lends = {};
  std::vector<object> reclaims = {};
  // If not, `assignments` take the statement's place.
  bool keeps_statement = true;
  // Each source is a constant, an operand or a sum of registers, perhaps of another type of equal
  // size.
  std::vector<std::pair<tree, tree>> assignments = {};
  // These come before the statement, whether it stays or not.
  std::vector<computation> computations = {};

  bool changes_code() const {
    return before || !lends.empty() || !keeps_statement || !computations.empty();
  }
};

// One way to do without a modelled call.
struct shortcut {
  application choice;
  // The register for the payload that it makes. If there is none, the box is allocated at once.
  tree payload;
  // The kind of each argument that is virtual.
  std::vector<const model::box_kind *> virtual_kinds;
  transfer next;
};

struct version {
  basic_block block;
  std::vector<step> steps = {};
  // Tried in turn before the call that ends the block, and before that call's own step.
  std::vector<shortcut> shortcuts = {};
  // The edges of the block that this version can take.
  std::vector<transfer> exits = {};
};

struct plan {
  // The first one is that of the entry block.
  std::deque<version> versions;
  // The sites whose boxes are virtual.
  std::vector<const site *> unboxed;
};

} // namespace rcopt::unbox
