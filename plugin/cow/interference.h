// SPDX-License-Identifier: GPL-3.0-or-later
// Which statements may change what a load reads: GCC's alias oracle, and the models' promises.
#pragma once

#include "cow/privacy.h"

namespace rcopt::cow {

enum class load_kind {
  // Anything that is not bookkeeping, such as an element.
  other,
  // A pointer on the way to a count that no model names, such as the `d` of `d->list[i]`.
  route,
  handle,
  header,
  table,
  count,
};

// Serves the current function as long as its statements stay as they are.
class interference {
public:
  explicit interference(const std::vector<gimple *> &count_loads);

  load_kind kind_of(gimple *load);
  bool may_change(gimple *writer, gimple *load);
  // Whether WRITER may change the count that COUNT_LOAD reads, or give its handle another buffer.
  bool disturbs(gimple *writer, gimple *count_load);

private:
  void note_routes_to(tree pointer, int depth);
  load_kind classify(gimple *load) const;
  bool find_out(gimple *writer, gimple *load);
  bool store_may_change(gimple *store, gimple *load);
  bool call_may_change(gcall *call, gimple *load);
  bool oracle_may_change(gcall *call, gimple *load);
  bool argument_may_change(gcall *call, unsigned position, gimple *load);
  bool library_call_may_change(gcall *call, gimple *load);
  bool handle_is_out_of_reach(gcall *call, tree handle_field);
  bool bytes_may_change(const struct origin &target, bool wide, gimple *load);

  std::unordered_set<const gimple *> m_routes;
  std::unordered_map<const gimple *, load_kind> m_kinds;
  std::map<std::pair<const gimple *, const gimple *>, bool> m_answers;
  privacy m_privacy;
  // What an atomic count is to the type-based oracle: a type that no plain store has.
  alias_set_type m_atomic_set = new_alias_set();
};

// The loads of the header pointer through which LOAD reads. None unless they are all known.
std::vector<gimple *> owners_of(const gimple *load);

} // namespace rcopt::cow
