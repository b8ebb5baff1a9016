// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/explain.h"

#include "analysis/release-demand.h"
#include "analysis/summaries.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"

namespace rcopt {
namespace {

// The most blocks that are searched for the obstacle to one pair.
constexpr size_t max_blocks_searched = 200;

// A release of another name may itself be half of a pair, so it is blamed only if nothing else is.
const count_event *find_obstacle(const count_events &events, const release_demand &wanted,
                                 const count_event &retain) {
  const count_event *other_release = nullptr;
  std::vector<basic_block> queue = {gimple_bb(retain.stmt)};
  for (size_t i = 0; i < queue.size() && i < max_blocks_searched; i++) {
    const std::vector<count_event> &list = events.in(queue[i]);
    auto event = i == 0 ? list.begin() + (&retain - list.data()) + 1 : list.begin();
    for (; event != list.end(); ++event) {
      if (event->what == count_event::kind::barrier ||
          (event->what == count_event::kind::exit && is_gimple_call(event->stmt)))
        return &*event;
      if (event->what == count_event::kind::release && event->target == retain.target)
        break;
      if (event->what == count_event::kind::release && !other_release)
        other_release = &*event;
    }
    for (edge path : successors(queue[i]))
      if (event == list.end() && events.is_hot(path->dest) &&
          !wanted.at_start[path->dest->index].empty() &&
          std::find(queue.begin(), queue.end(), path->dest) == queue.end())
        queue.push_back(path->dest);
  }
  return other_release;
}

std::string describe_obstacle(const count_event &obstacle, const count_event &retain) {
  const expanded_location here = expand_location(user_location(gimple_location(retain.stmt)));
  const expanded_location there = expand_location(user_location(gimple_location(obstacle.stmt)));
  const std::string place = !here.file || !there.file || strcmp(here.file, there.file) == 0
                                ? format("line %d", there.line)
                                : format("%s:%d", lbasename(there.file), there.line);
  if (obstacle.what == count_event::kind::exit)
    return "at " + place + ", " + describe_callee(as_a<gcall *>(obstacle.stmt)) +
           " may throw past the release; declare it noexcept, or release in a destructor";
  return "at " + place + ", " + explain_barrier(obstacle.stmt);
}

// The retains that some release would cancel, if there were no barriers.
release_demand demand_without_barriers(const count_events &events) {
  return compute_release_demand(
      events, {[](const count_event &) { return false; },
               [](const count_event &, const demand &wanted) { return wanted.hot; },
               {}});
}

} // namespace

void explain_kept_pairs(const count_events &events,
                        const std::vector<const count_event *> &skipped) {
  if (!remarks_wanted())
    return;
  release_demand wanted = demand_without_barriers(events);
  for (const count_event *retain : skipped)
    wanted.wanted_retains.erase(retain->stmt);
  for (basic_block block : events.order())
    for (const count_event &event : events.in(block)) {
      if (!wanted.wanted_retains.count(event.stmt) || !events.is_hot(block))
        continue;
      if (const count_event *obstacle = find_obstacle(events, wanted, event))
        remark_missed(event.stmt, format("kept a retain/release pair (%s): %s",
                                         event.operation->family->name.c_str(),
                                         describe_obstacle(*obstacle, event).c_str()));
    }
}

} // namespace rcopt
