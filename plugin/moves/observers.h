// SPDX-License-Identifier: GPL-3.0-or-later
// Whether code could tell a buffer with one owner from a buffer with two.
#pragma once

#include "moves/interior.h"

namespace rcopt::moves {

// Judges code for one kind of container: that of the member call SAMPLE.
class observer_search {
public:
  observer_search(const model::cow_family &family, member_call sample)
      : m_family(family), m_sample(std::move(sample)) {}

  // Why STMT, with all that it calls, might notice that a buffer has lost an owner, or nothing.
  std::optional<std::string> objection_to(gimple *stmt, function *caller);
  // Whether a function that CALL runs may keep a pointer into a container. Unknown code counts
  // only if UNKNOWN_KEEPS.
  bool may_keep_pointer(gcall *call, bool unknown_keeps);
  // Whether CALL gives a container the buffer of one that the program may have pointers into.
  bool adopts_buffer(gcall *call, function *fn) const;
  // A call of the current function that shows how the source of COPY may have come to be the last
  // owner of a buffer that pointers from another container lead into; or null.
  gcall *original_that_lets_go(gcall *copy);

  // Whether STMT, or something that it calls, writes to such a container.
  bool may_write(gimple *stmt);

private:
  // All that one call can run.
  struct closure {
    // The functions outside the containers' own implementation.
    std::vector<function *> bodies;
    // The first call that observes a count, or whose callee is not known.
    gcall *observer = nullptr;
    gcall *unknown = nullptr;
    // The first call from the library into the program, such as an element's `operator=`.
    gcall *callback = nullptr;
    bool checks_uniqueness = false;
    bool writes = false;
    bool may_lose_buffer = false;
    // Of a container that is not the function's own variable, parameter or result.
    bool copies_foreign = false;
    bool changes_foreign = false;
  };
  using visit_set = std::set<std::pair<cgraph_node *, bool>>;

  const closure &closure_of(gcall *call);
  void extend(closure &found, gcall *call, tree library_caller, visit_set &visited);
  bool is_relevant(const gimple *stmt) const;
  bool may_invalidate(gimple *stmt, gcall *source);
  bool relies_on_sharing(gcall *source, function *fn);
  gcall *reliance_in(function *fn);
  std::vector<tree> originals_of(gcall *call);

  const model::cow_family &m_family;
  member_call m_sample;
  std::unordered_map<const gcall *, closure> m_closures;
  std::unordered_map<function *, gcall *> m_reliances;
};

} // namespace rcopt::moves
