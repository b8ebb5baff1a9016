// SPDX-License-Identifier: GPL-3.0-or-later
// What a call does, as the ways in which it can end. Models and summaries both give contracts.
#pragma once

#include "check/ledger.h"

namespace rcopt::check {

// What becomes of one operand, in the order in which it is applied.
struct effect {
  // The call ends this way only for these values.
  range needs = {};
  bool uses = false;
  // It escapes if it may be floating, as the library may then own it.
  bool may_adopt = false;
  bool sinks = false;
  // References gained, or if negative given up.
  int change = 0;
  // Those given up go to the keeper, and are not released.
  bool gives = false;
  bool keeps = false;
  int keeper = no_operand;
  // Copies that are left in memory.
  int stores = 0;
  // It is given to the first argument if that releases this part of its entries, else it escapes.
  entry_part becomes = no_entries;
  container_change changes_items = container_change::none;
  // It is an address, behind which the call may write.
  bool scribbles = false;
  bool escapes = false;

  bool is_nothing() const;
};

// A result, or what is written through an argument.
struct product {
  model::result_role role = model::result_role::unknown;
  range values = {};
  // What it is, or is borrowed from, for the roles that need that.
  int operand = argument_operand(0);

  bool is_reference() const;
  bool operator==(const product &other) const {
    return role == other.role && values == other.values && operand == other.operand;
  }
};

struct outcome {
  // By operand.
  std::vector<effect> effects;
  // By argument.
  std::vector<std::optional<product>> writes;
  product result;
  // It says that an earlier call failed, so an untested result is null.
  bool reveals_failure = false;

  explicit outcome(unsigned arguments) : effects(2 * arguments), writes(arguments) {}
};

struct contract {
  // None if the call does not return.
  std::vector<outcome> outcomes;
  // The same arguments give the same result.
  bool is_pure = false;
  bool may_write_anywhere = true;
  // The parts of entries that the container it returns, or else its first argument, will release.
  std::optional<uint8_t> releases_entries;

  // Adds ADDED. Outcomes that a caller cannot tell apart become one, in which every operand that
  // they treat differently escapes: `if (rand ()) release (p);` blames no caller.
  void add(outcome added);
  // The contract as seen by a caller that does not look at the result.
  contract ignoring_result() const;
};

} // namespace rcopt::check
