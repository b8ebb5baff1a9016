// SPDX-License-Identifier: GPL-3.0-or-later
// Uniqueness checks: the loads of a count that decide whether a container detaches.
#pragma once

#include "support/gcc.h"

namespace rcopt::cow {

// Marks the count load of each modelled check function. The mark is an attribute on the type of
// the call, which survives inlining, cloning and LTO.
void register_tag_pass();

// Whether this unit may hold a count load. It is false for one that uses no modelled container.
bool unit_may_have_checks();

// If STMT loads a modelled count: the count of a buffer that has one owner.
tree unique_count(const gimple *stmt);
inline bool is_count_load(const gimple *stmt) {
  return unique_count(stmt);
}
// Whether the count load STMT orders other memory accesses.
bool is_ordered(const gimple *stmt);
// What the count load STMT reads, as a plain memory reference.
tree count_in_memory(const gimple *stmt);
// The pointer through which LOAD reads, less constant offsets, or null if it reads a variable.
tree pointer_read_through(const gimple *load);

// About how many instructions go when a check does.
constexpr int check_cost = 6;

struct check {
  gimple *load;
  // The edges that only a container without a buffer of its own takes.
  std::vector<edge> slow_edges;
  // Where the code behind the shared edge first calls something or checks again.
  std::vector<basic_block> detach_blocks;
  // A shared buffer ends the program, as in `assert(v.isDetached())`.
  bool is_assertion = false;
};

// GCC's headers hide this name behind another declaration.
using loop = class ::loop;

using statement_set = std::unordered_set<const gimple *>;

// What the pass has done to the current function so far.
struct history {
  // The statements of the originals that now run only when a fast copy is left.
  statement_set superseded;
  // The statements of the fast copies.
  statement_set copied;
};

// The check that LOAD begins, unless the program only observes the count.
std::optional<check> check_at(gimple *load, const history &done);

} // namespace rcopt::cow
