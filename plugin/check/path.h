// SPDX-License-Identifier: GPL-3.0-or-later
// What the checker knows at one point of one path through a function.
#pragma once

#include "check/range.h"
#include "model/ownership.h"

namespace rcopt::check {

class findings;

using symbol_id = int;
constexpr symbol_id no_symbol = -1;

// A call has two operands for each argument: the argument, and the pointer that it points to.
constexpr int argument_operand(unsigned index) {
  return 2 * index;
}
constexpr int pointee_of(int operand) {
  return operand + 1;
}
constexpr bool is_pointee(int operand) {
  return operand % 2 == 1;
}
constexpr int no_operand = -1;

// A symbol plus an offset in bits, or without a symbol a plain number.
struct value {
  symbol_id base = no_symbol;
  HOST_WIDE_INT number = 0;

  static value constant(HOST_WIDE_INT number) { return {no_symbol, number}; }
  bool is_constant() const { return base == no_symbol; }
  bool is_whole_symbol() const { return !is_constant() && number == 0; }
  bool operator==(const value &other) const { return base == other.base && number == other.number; }
};

// Where a pointer came from, which says how much its count of held references proves.
enum class provenance : uint8_t {
  // A parameter, a load or an unknown call's result, which may have come with one reference.
  foreign,
  // A call gave it with a reference, so the count is exact.
  created,
  // It is known to have come without a reference.
  borrowed,
  // The address of a static object that is counted, such as Python's None.
  singleton,
  // It points into its owner, and has no count of its own.
  interior,
  // The address of a local variable.
  local,
};

enum class floating_state : uint8_t { no, yes, maybe };

// The parts of its entries that a container releases.
enum entry_part : uint8_t { no_entries = 0, entry_keys = 1, entry_values = 2 };

// An unknown number or pointer. All that follows `values` matters only for pointers.
struct symbol {
  range values;
  // The declaration whose address this is, or the literal.
  tree constant = NULL_TREE;
  // Its number among the operands of the function , if it is one.
  int operand = no_operand;

  provenance source = provenance::foreign;
  floating_state floating = floating_state::no;
  // References that the function has gained, less those that it has given up.
  int held = 0;
  // How many of those may need no release, because a store may have taken them over.
  int spare = 0;
  // The object that keeps this one alive, and whether something unknown does.
  symbol_id owner = no_symbol;
  bool shared = false;
  bool dead = false;
  // Nothing more is known of its count. For a local variable: others may change it.
  bool escaped = false;

  uint8_t releases_entries = no_entries;
  // Its items outlive it.
  bool shares_items = false;
  // It is the array in which its owner keeps borrowed items.
  bool is_item_array = false;

  bool used = false;
  bool used_since_retain = false;
  bool was_sunk = false;
  bool last_drop_was_gift = false;

  // The statements that produced it, last retained it, tied it to its owner, and last dropped a
  // reference to it or to its owner.
  gimple *produced = nullptr, *retained = nullptr, *linked = nullptr, *dropped = nullptr;
  // The variable by which the user knows it.
  tree name = NULL_TREE;

  bool is_argument() const { return operand >= 0 && !is_pointee(operand); }
  // Whether forgetting it could lose or cause a warning.
  bool has_history() const {
    return !escaped && (source == provenance::created || held != 0 || spare != 0 || dead);
  }
};

// An operation on two values gave `result`. A memory cell is MEM_REF on its address.
struct fact {
  // A tree code, or the negated uid of a pure function.
  int operation;
  value left, right, result;
  // The store that wrote the cell, if this path did.
  gimple *writer = nullptr;
  // The place in reverse postorder of the block that learnt it.
  int position = 0;

  bool is_cell() const { return operation == MEM_REF; }
};

struct path {
  std::vector<symbol> symbols;
  // By SSA version, in rising order.
  std::vector<std::pair<unsigned, value>> bindings;
  std::vector<fact> facts;

  findings *report = nullptr;
  // The statement being run, and its block's place in reverse postorder.
  gimple *current = nullptr;
  int position = 0;
  // The latest place in the source that the path has passed.
  location_t last_place = UNKNOWN_LOCATION;

  symbol &operator[](symbol_id id) { return symbols[id]; }
  const symbol &operator[](symbol_id id) const { return symbols[id]; }
  symbol_id size() const { return symbols.size(); }

  value fresh(range values = {});
  // The one symbol for the address of the declaration CONSTANT, or for that literal.
  value named(tree constant);
  // The symbol of the function's operand NUMBER, if the path has met it.
  std::optional<symbol_id> operand(int number) const;

  // GIVEN as a plain number, if only one is possible.
  value resolved(value given) const;
  range range_of(value given) const;

  // The value of the SSA name NAME, which is fresh if nothing has defined it.
  value value_of(tree name);
  void bind(tree name, value given);
  // Records that the user knows GIVEN as VARIABLE, unless it has a name already.
  void christen(value given, tree variable);

  fact *find(int operation, value left, value right = {});
  void learn(int operation, value left, value right, value result);
  // The same symbol for the same operation on the same values.
  value memoised(int operation, value left, value right, range values = {});
};

} // namespace rcopt::check
