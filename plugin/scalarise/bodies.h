// SPDX-License-Identifier: GPL-3.0-or-later
// What is known of each function, and its scalarised body.
#pragma once

#include "scalarise/body-pass.h"
#include "scalarise/inline-policy.h"

namespace rcopt {

struct function_record {
  // The position of the function's call cycle, callees first.
  unsigned cycle = 0;
  // By pass, in the function and in the callees that it may inline.
  std::vector<ingredients> found;
  call_site worst_site = call_site::nowhere;
  cgraph_node *scratch = nullptr;
  // What the passes would still gain in the scratch body.
  int gain_left = 0;
  // The statements inlined into the scratch body that GCC would have left in their callees.
  int added = 0;
  bool scalarisable = false;
  // Before any pass removed them.
  bool had_ingredients = false;

  function *body() const { return DECL_STRUCT_FUNCTION(scratch->decl); }
  bool has_ingredients() const {
    return std::any_of(found.begin(), found.end(), [](ingredients bits) { return bits != 0; });
  }
};

class body_store {
public:
  explicit body_store(const std::vector<const body_pass *> &passes) : m_passes(passes) {}

  function_record &operator[](cgraph_node *node) { return m_records[node]; }

  // Fills in NODE's record, and returns whether some pass may gain in it.
  bool survey(cgraph_node *node, unsigned cycle);
  void make_scratch(cgraph_node *node);
  // A scratch body that is only there to be inlined.
  void make_wrapper(cgraph_node *node);
  // Scalarises the current function, which is that of RECORD or its scratch body.
  void scalarise(function_record &record);
  // BODY is the function's own until it has a scratch body, in which the inlining has been done.
  void describe_body(function_record &record, function *body) const;
  void remove_scratch_bodies();

private:
  bool may_gain(cgraph_node *node) const;
  bool is_opportunity(gimple *stmt) const;
  ingredients found_in_callees(cgraph_node *node, size_t pass) const;
  // The record of the function that STMT calls, if a function of the cycle CALLER may inline it.
  const function_record *inlinable_record(gimple *stmt, unsigned caller) const;
  void inline_wrappers(function_record &caller);

  const std::vector<const body_pass *> &m_passes;
  std::unordered_map<cgraph_node *, function_record> m_records;
  std::vector<cgraph_node *> m_cloned;
};

} // namespace rcopt
