// SPDX-License-Identifier: GPL-3.0-or-later
// Follows a container, and the references and iterators that it hands out, through one function.
#pragma once

#include "analysis/address-walker.h"
#include "moves/members.h"

namespace rcopt::moves {

using use_set = std::unordered_set<const gimple *>;

class interior_tracer {
public:
  interior_tracer(function *fn, const model::cow_family &family) : m_walker(fn), m_family(family) {}

  // The statements that use the container OBJECT or a pointer into it. Nothing if one escapes.
  std::optional<use_set> uses_of_container(tree object);
  // The same for the reference or iterator that CALL returns, if it returns one.
  std::optional<use_set> uses_of_result(gcall *call);

private:
  // A pointer into a container, or a variable that holds one, such as an iterator.
  struct carrier {
    tree value;
    bool is_container;
  };

  std::optional<use_set> trace();
  bool follow(tree value);
  bool follow_result(gcall *member);
  use_verdict judge_container_use(const address_use &use);
  bool accept_iterator_use(const address_use &use);

  address_walker m_walker;
  const model::cow_family &m_family;
  std::vector<carrier> m_pending;
  std::unordered_set<tree> m_seen;
};

} // namespace rcopt::moves
