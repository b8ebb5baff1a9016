// SPDX-License-Identifier: GPL-3.0-or-later
// Emits the steps of a prologue.
#pragma once

#include "cow/plan.h"
#include "support/emit.h"

namespace rcopt::cow {

// What holds each value that has been computed: a constant, an SSA name or a variable.
using value_homes = std::unordered_map<value_id, tree>;

class prologue_writer {
public:
  // Writes with CODE. A test that fails goes to FALLBACK, which has no PHIs.
  prologue_writer(emitter code, basic_block fallback, const numbering &values, value_homes known)
      : m_code(code), m_fallback(fallback), m_values(values), m_homes(std::move(known)) {}

  void write(const prologue &source);

  const value_homes &homes() const { return m_homes; }
  // Goes on after the last step.
  emitter &code() { return m_code; }

private:
  void write_load(value_id id);
  void require(tree_code code, tree left, tree right, bool outcome, bool tests_container);
  tree operand_of(const value &recipe, tree original);
  tree value_of(value_id id);
  tree compute(const value &recipe);
  tree repeat_statement(const value &recipe);

  emitter m_code;
  basic_block m_fallback;
  const numbering &m_values;
  value_homes m_homes;
};

} // namespace rcopt::cow
