// SPDX-License-Identifier: GPL-3.0-or-later
// Where an allocation that has been delayed goes when it fails.
//
// The source tested its box for null where it made it. That test has been folded away, so a failure
// further on needs somewhere to go that the source would have gone too.
#pragma once

#include "unbox/webs.h"

namespace rcopt::unbox {

struct failure_route {
  enum class way {
    // The source can bring a null here itself, or lets the exception leave the function.
    onward,
    // Along `path`, with the name `tested` null.
    handler,
    // The box must be allocated before `stmt` instead.
    earlier,
    none,
  };

  way choice;
  edge path = nullptr;
  tree tested = NULL_TREE;
  // The call whose exception edge `path` is, or the statement to allocate before.
  gimple *stmt = nullptr;
};

using way = failure_route::way;

// Needs dominators and post-dominators.
class failure_router {
public:
  failure_router(const web_finder &webs, liveness &live) : m_webs(webs), m_live(live) {}

  // The route for a box of WEB that is allocated just before PLACE, where it has the NAMES.
  failure_route route(gimple *place, unsigned web, const std::vector<tree> &names);

private:
  struct null_test {
    gcond *stmt;
    tree name;
    edge null_path;
  };

  using handler_outcome = std::set<std::pair<const gimple *, tree>>;
  using statement_list = std::optional<std::vector<gimple *>>;

  failure_route null_route(gimple *place, unsigned web, const std::vector<tree> &names);
  failure_route exception_route(gimple *place, unsigned web, const std::vector<tree> &names);
  const std::vector<null_test> &tests_of(unsigned web);
  bool null_reaches(gimple *place, tree name, unsigned web);
  bool is_null_result(edge path, unsigned web);
  bool tidies_up(gimple *stmt, unsigned web) const;
  handler_outcome outcome_of(const null_test &test, unsigned web) const;
  bool handles_every_site(const null_test &test, unsigned web);
  gimple *spoiler_of_handler(const null_test &test, gimple *place, unsigned web) const;
  bool ends_as_a_null_would(const null_test &test, gimple *place, unsigned web) const;
  bool handlers_only_tidy_up(gimple *place, unsigned web);
  failure_route through_handler(gimple *place, const null_test &test);
  bool can_borrow_handler(gimple *place, const null_test &test);
  gimple *first_acquisition(gimple *from, gimple *place);
  gimple *first_effect(gimple *from, gimple *place) const;
  statement_list cleanups_of(gimple *call) const;
  bool can_borrow_cleanups(gimple *source, gimple *merge, gimple *place) const;
  bool concerns_only_boxes(gimple *stmt) const;

  const web_finder &m_webs;
  liveness &m_live;
  std::map<unsigned, std::vector<null_test>> m_tests;
  std::map<std::pair<const gimple *, unsigned>, failure_route> m_routes;
};

} // namespace rcopt::unbox
