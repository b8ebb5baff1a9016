// SPDX-License-Identifier: GPL-3.0-or-later
// A fast copy as a description: what is copied, what runs before it, and what it leaves out.
#pragma once

#include "cow/survey.h"
#include "cow/values.h"

namespace rcopt::cow {

// One thing that a prologue does. If a test fails, control goes on in the original code.
struct step {
  // What is loaded, or tested. A count is also tested, for being unique.
  value_id value;
  // For a test: the branch that it stands for, and the outcome that stays in the copy.
  gcond *test = nullptr;
  bool outcome = false;

  bool operator==(const step &other) const {
    return value == other.value && outcome == other.outcome;
  }
};

// Loads and tests that every path from some point would reach, gathered at that point.
struct prologue {
  basic_block block = nullptr;
  // The statement of the block that it follows. Null for the start.
  gimple *after = nullptr;
  std::vector<step> steps = {};
};

// A load of the original that the copy leaves out.
struct saved_load {
  enum class source { guard, reminder, twin };

  gimple *load;
  source from;
};

struct plan {
  std::unique_ptr<region> paths;
  std::unique_ptr<numbering> values;
  // Runs before the copy of a loop.
  prologue guard;
  // Each runs inside the copy of a loop, only the first time that control gets there.
  std::vector<prologue> reminders;
  std::vector<saved_load> saved;
  // The branches that the copy need not test.
  std::vector<edge> certain;
  // The edges that leave the copy only to detach, grow or fail.
  std::vector<edge> rare_exits;
  // The checks that the copy still makes each time.
  std::vector<gimple *> kept_checks;

  // How many checks the copy leaves out: those with one source, or all.
  unsigned saved_checks(saved_load::source from) const;
  unsigned saved_checks() const;
  // The estimated number of instructions in the copy.
  int size() const;
  // The estimated share of the time on these paths that the saved checks take.
  double share_saved() const;
};

// Makes a region whose edges all pass the filter.
using region_maker = std::function<std::optional<region>(const edge_filter &)>;

// The best plan for the region that MAKE gives, if it gives one. The checks in LEFT_TO_OUTER_LOOP
// get no reminder.
std::optional<plan> make_plan(const region_maker &make, survey &function,
                              const statement_set &left_to_outer_loop = {});

} // namespace rcopt::cow
