// SPDX-License-Identifier: GPL-3.0-or-later
// What is known, at one point of one path, about the boxes that have not been allocated.
#pragma once

#include "model/box.h"

namespace rcopt::unbox {

struct site;

// An address within a virtual object, a constant, a register, or none of these: unknown.
struct value {
  // A constant, or the variable that holds the value at run time.
  tree scalar = NULL_TREE;
  // The position of the object in its heap.
  int object = -1;
  HOST_WIDE_INT offset = 0;

  static value address(int object, HOST_WIDE_INT offset = 0) { return {NULL_TREE, object, offset}; }
  bool is_address() const { return object >= 0; }
  bool is_register() const { return scalar && VAR_P(scalar); }
  bool is_constant() const { return scalar && !VAR_P(scalar); }
  bool is_integer() const { return scalar && TREE_CODE(scalar) == INTEGER_CST; }
  bool is_known() const { return scalar || is_address(); }
  bool operator==(const value &other) const;
};

struct cell {
  HOST_WIDE_INT size;
  value content;

  bool operator==(const cell &other) const {
    return size == other.size && content == other.content;
  }
};

// A box of a modelled kind, or a piece of plain memory.
struct object {
  // Where this object, or another that reached the same point, was made. Null for the local
  // variables of a callee.
  const site *origin = nullptr;
  // Its node in the graph that leads from each site to the fates of its objects.
  unsigned node = 0;
  // It has been freed, or allocated after all.
  bool gone = false;

  // Null for plain memory.
  const model::box_kind *kind = nullptr;
  tree payload = NULL_TREE;
  int count = 0;
  bool floating = false;
  // A statement that may have changed what the constructor depends on.
  gimple *stale_since = nullptr;
  // If others may have looked at the count of a shared box: the register that points to the shared
  // object, whose count includes this box's references, or is null if the payload has none.
  tree lent = NULL_TREE;

  // The contents of plain memory, by offset.
  std::map<HOST_WIDE_INT, cell> cells = {};

  // The value of TYPE at OFFSET, if it is known. A register may have another type of that size.
  std::optional<value> read(HOST_WIDE_INT offset, tree type) const;
  // Fails if the bytes lie outside the object, or are part of a cell.
  bool write(HOST_WIDE_INT offset, HOST_WIDE_INT size, const value &content);
  // Makes it a box that has been freed.
  void destroy();
  bool is_released() const { return gone || (kind && kind->shared && count == 0); }
  // Drops one reference. An object that the library shares outlives the last one.
  void release();
};

using heap = std::vector<object>;

// The known values of one function's SSA names, by version.
struct frame {
  std::map<unsigned, value> names;
  // The objects that stand for a callee's local variables, by DECL_UID.
  std::map<unsigned, int> locals = {};

  // The value of a GIMPLE operand.
  value operator[](tree operand) const;
  void set(tree name, const value &content);
  // Where the memory reference REFERENCE starts, if that is a fixed place in an object.
  std::optional<value> locate(tree reference) const;
};

struct state {
  frame values;
  heap objects;
  // A guard has failed, and the original code runs until the next iteration of a loop.
  bool resting = false;

  // Drops the objects that no name leads to, and orders the rest by first mention.
  void collect();
  // The objects that are linked to those of ROOTS by their cells, in either direction.
  std::set<int> connected(std::set<int> roots) const;
};

// Gives equal states equal keys, whatever registers they use.
class state_keys {
public:
  using key = std::vector<HOST_WIDE_INT>;

  key exact(const state &known) { return compute(known, true); }
  // Equal also for states that differ only in the integers in their cells.
  key shape(const state &known) { return compute(known, false); }

private:
  key compute(const state &known, bool with_integers);
  void append(key &result, const value &content, bool with_integers);

  std::vector<tree> m_constants;
};

} // namespace rcopt::unbox
