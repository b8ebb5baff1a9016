// SPDX-License-Identifier: GPL-3.0-or-later
// Inserts straight-line code and branches into the current function.
//
//   emitter code = emitter::before(stmt);
//   emitter::arms arms = code.branch(code.compare(EQ_EXPR, p, null), odds::unlikely);
//   arms.taken.assign(result, zero);
//   arms.other.call(callee, {p}, result);
//   ...
//   finish_edits();
//
// A value that is set on several paths goes in a variable from `create_tmp_reg`.
#pragma once

#include "support/gcc.h"

namespace rcopt {

enum class odds { even, likely, unlikely };

class emitter {
public:
  struct arms;

  // Each makes a new block, and drops the dominator tree.
  static emitter on_edge(edge path, location_t where);
  static emitter at_entry();
  static emitter before(gimple *stmt);
  // On the path where STMT completes normally, which must exist.
  static emitter after(gimple *stmt);

  void add(gimple *stmt);
  void add_all(gimple_seq sequence);
  void assign(tree target, tree source);
  // A new SSA name that holds CODE applied to the operands.
  tree compute(tree_code code, tree type, tree first, tree second = NULL_TREE);
  tree compare(tree_code code, tree first, tree second);
  // VALUE, which may be a memory reference or a variable, in a new SSA name.
  tree load(tree value);
  tree convert(tree type, tree value);
  // A call that cannot throw.
  gcall *call(tree callee, const std::vector<tree> &arguments, tree result = NULL_TREE);

  // Emits "if (CONDITION) ... else ...". This emitter continues where the arms join.
  arms branch(tree condition, odds chance = odds::even);
  // Makes this arm go on at the start of TARGET.
  void jump_to(const emitter &target);
  // Aborts with "FILE:LINE: rcopt: verify: MESSAGE" unless CONDITION holds.
  void verify(tree condition, const std::string &message);

  // Says that this code seldom runs.
  void mark_cold();

  location_t location() const { return m_where; }
  // The block that code is being added to. It has one successor.
  basic_block block() const { return m_block; }

private:
  emitter(basic_block block, location_t where) : m_block(block), m_where(where) {}

  basic_block m_block;
  location_t m_where;
};

struct emitter::arms {
  emitter taken;
  emitter other;
};

// Opens paths around a call, which may throw.
class detour {
public:
  explicit detour(gcall *call);

  // The code in front of the call. What has not left by `skip_from` goes on to the call.
  emitter &head() { return m_head; }
  // Leads ARM past the call, with RESULT as its result.
  void skip_from(emitter arm, tree result);

private:
  emitter m_head;
  emitter m_tail;
  tree m_result = NULL_TREE;
};

// The memory of TYPE at OFFSET bytes from ADDRESS, as a reference that aliases everything and
// needs no more alignment than a pointer.
tree raw_reference(tree type, tree address, HOST_WIDE_INT offset);

// Puts REPLACEMENT in the place of CALL, with its location and its exception edge.
void replace_call(gcall *call, gcall *replacement);

// A new local variable of TYPE, even if that type may not be copied.
tree local_of_type(tree type);

// Makes CALL work on COPY in place of the variable HANDLE: `copy = handle; f (&copy); handle =
// copy`.
void lend_copy(gcall *call, tree handle, tree copy);

// Removes STMT, whose result must be unused or defined elsewhere by now.
void remove_statement(gimple *stmt);

// Makes LOAD, an assignment or a call that cannot throw, take its result from SOURCE instead.
void replace_load(gimple *load, tree source);

// Brings the SSA form up to date, and merges no blocks.
void update_virtual_operands();

// Brings the SSA form and the CFG up to date.
void finish_edits();

} // namespace rcopt
