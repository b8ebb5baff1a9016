// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/covering.h"

#include "analysis/callees.h"
#include "analysis/identity.h"
#include "analysis/operand-ownership.h"
#include "analysis/private-slots.h"
#include "analysis/summaries.h"
#include "scalarise/scalariser.h"
#include "support/options.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

using event_kind = count_event::kind;

// The most names that are tried in one function. Each costs a walk over its blocks.
constexpr size_t max_names_tried = 64;

// The retains of one name less its releases, counted from its definition.
struct balance {
  std::unordered_map<basic_block, int> at_start;
  std::vector<std::pair<const count_event *, int>> before_operations;
  // Wherever the function ends or the name gets a new value.
  std::optional<int> at_end;
};

class balance_solver {
public:
  balance_solver(const count_events &events, const reference &target)
      : m_events(events), m_target(target) {}

  // Fails if two paths disagree.
  std::optional<balance> run() {
    basic_block first = gimple_bb(SSA_NAME_DEF_STMT(m_target.name));
    m_first = first ? first : m_events.order().front();
    m_result.at_start[m_first] = 0;
    for (basic_block block : m_events.order())
      if (m_result.at_start.count(block) && !visit(block))
        return std::nullopt;
    return m_result.at_end ? std::optional(m_result) : std::nullopt;
  }

private:
  bool ends_with(int level) {
    return std::exchange(m_result.at_end, level).value_or(level) == level;
  }

  bool visit(basic_block block) {
    int level = m_result.at_start[block];
    for (const count_event &event : m_events.in(block))
      if (event.operation && event.target == m_target) {
        m_result.before_operations.emplace_back(&event, level);
        level += event.what == event_kind::retain ? 1 : -1;
      } else if (leaves_function(event.stmt) && !precedes_definition(event.stmt) &&
                 !ends_with(level))
        return false;
    const std::vector<edge> paths = successors(block);
    return std::all_of(paths.begin(), paths.end(), [&](edge path) { return follow(path, level); });
  }

  bool follow(edge path, int level) {
    if (is_null_on(m_target.name, path) || path->dest->index == EXIT_BLOCK)
      return true;
    if (path->dest == m_first || !dominated_by_p(CDI_DOMINATORS, path->dest, m_first))
      return ends_with(level);
    return m_result.at_start.try_emplace(path->dest, level).first->second == level;
  }

  bool precedes_definition(gimple *stmt) const {
    if (gimple_bb(stmt) != m_first)
      return false;
    const std::vector<gimple *> block = statements(m_first);
    return std::find(std::find(block.begin(), block.end(), stmt), block.end(),
                     SSA_NAME_DEF_STMT(m_target.name)) != block.end();
  }

  static bool leaves_function(gimple *stmt) {
    return is_a<greturn *>(stmt) || stmt_can_throw_external(cfun, stmt);
  }

  const count_events &m_events;
  const reference m_target;
  basic_block m_first = nullptr;
  balance m_result;
};

parameter_use use_by_callee(const gcall *call, unsigned) {
  if (const std::optional<marker> operation = as_marker(call))
    return operation->what->is_retain() ? parameter_use::retains : parameter_use::releases;
  return harmless_call_kind(call) && !gimple_call_lhs(call) ? parameter_use::borrows
                                                            : parameter_use::unknown;
}

// How far a counted pointer gets, from best to worst.
enum class reach { nowhere, may_be_tested, anywhere };

// Whoever reads a private slot can take references and test the count, but drop none of ours.
reach reach_through(const std::optional<slot_uses> &uses) {
  if (!uses || !uses->writes.empty() || uses->is_read_in_part)
    return reach::anywhere;
  return std::any_of(uses->readers.begin(), uses->readers.end(), may_read_count)
             ? reach::may_be_tested
             : reach::nowhere;
}

class coverer {
public:
  explicit coverer(const count_events &events) : m_events(events), m_walker(cfun) {}

  std::vector<const count_event *> covered(const reference &target,
                                           const model::counted_family &family) {
    const std::optional<balance> levels = balance_solver(m_events, target).run();
    // With a balance above zero, a reference has been handed on.
    if (!levels || *levels->at_end > 0)
      return {};
    m_reach = reach::nowhere;
    const int initial = held_by_source(target.name, family, *levels->at_end < 0) - *levels->at_end;
    for (gimple *user : users(target.name))
      if (!is_destruction(user, *levels, initial))
        m_reach = std::max(m_reach, reach_of_use(user, target.name));
    if (m_reach == reach::anywhere)
      return {};
    const bool shows_sharing = family.shows != model::count_visibility::nothing;
    const int kept = shows_sharing && m_reach == reach::may_be_tested ? 2 : 1;
    std::vector<const count_event *> spare;
    for (const auto &[event, level] : levels->before_operations) {
      const bool is_retain = event->what == event_kind::retain;
      if (is_retain && gimple_call_lhs(event->stmt))
        return {};
      if (initial + level - !is_retain >= kept)
        spare.push_back(event);
    }
    return spare;
  }

private:
  // Whether USER runs only once the function has dropped its last reference.
  bool is_destruction(gimple *user, const balance &levels, int initial) const {
    const auto level = levels.at_start.find(gimple_bb(user));
    const std::vector<count_event> &events = m_events.in(gimple_bb(user));
    return !is_a<gphi *>(user) && !m_events.is_hot(gimple_bb(user)) &&
           level != levels.at_start.end() && initial + level->second == 0 &&
           std::none_of(events.begin(), events.end(),
                        [](const count_event &event) { return event.operation; });
  }

  // 1 if NAME is read from a by-value parameter that never changes, for the caller releases that.
  // Also notes what can reach the place that NAME is read from, if a reference there is ours.
  int held_by_source(tree name, const model::counted_family &family, bool takes_reference_over) {
    const gassign *load = defining_assignment(name);
    if (!load || !gimple_assign_load_p(load)) {
      // The arguments of a PHI or a cast may have been stored under their own names.
      if (takes_reference_over && (load || is_a<gphi *>(SSA_NAME_DEF_STMT(name))))
        m_reach = reach::anywhere;
      return 0;
    }
    const std::optional<slot> source = private_slot_at(gimple_assign_rhs1(load), TREE_TYPE(name));
    std::optional<slot_uses> uses = source ? find_slot_uses(*source, m_walker) : std::nullopt;
    if (!uses || uses->loads.size() != 1) {
      m_reach = takes_reference_over ? reach::anywhere : reach::nowhere;
      return 0;
    }
    const bool is_parameter = source->is_parameter() && !DECL_P(source->base);
    if (!is_parameter && is_only_filled_before(*uses, load))
      uses->writes.clear();
    m_reach = reach_through(uses);
    // A shared_ptr may point to an object of another family, and holds no reference of that one.
    return is_parameter && uses->copies.empty() && !is_variant(cfun->decl) &&
           model::holds_handle(TREE_TYPE(TREE_TYPE(source->base)), &family);
  }

  // Whether the one call that writes the slot comes just before LOAD, as its constructor does.
  static bool is_only_filled_before(const slot_uses &uses, const gassign *load) {
    return uses.writes.size() == 1 && gimple_vdef(uses.writes.front()) == gimple_vuse(load);
  }

  reach reach_of_use(gimple *user, tree name) {
    switch (classify(user, name, value_ownership::nested, use_by_callee)) {
    case operand_ownership::none:
    case operand_ownership::borrow:
    case operand_ownership::end_borrow:
      return reach::nowhere;
    case operand_ownership::instantaneous_use:
      return follows_fence(user) ? reach::may_be_tested : reach::nowhere;
    case operand_ownership::forwarding_consume:
    case operand_ownership::pointer_escape:
      return gimple_assign_single_p(user) && gimple_store_p(user) ? reach_of_store(user, name)
                                                                  : reach::anywhere;
    default:
      return reach::anywhere;
    }
  }

  // A fence may have drifted from its access, but not out of the block.
  static bool follows_fence(gimple *access) {
    const std::vector<gimple *> block = statements(gimple_bb(access));
    return !as_marker(access) && std::any_of(block.begin(), block.end(), is_fence);
  }

  reach reach_of_store(gimple *store, tree name) {
    const std::optional<slot> holder = private_slot_at(gimple_assign_lhs(store), TREE_TYPE(name));
    if (!holder || !DECL_P(holder->base))
      return reach::anywhere;
    const std::optional<slot_uses> uses = find_slot_uses(*holder, m_walker);
    return uses && uses->loads.empty() ? reach_through(uses) : reach::anywhere;
  }

  const count_events &m_events;
  address_walker m_walker;
  reach m_reach = reach::nowhere;
};

// The names that hot code retains, in families whose exact count nothing can see.
std::map<reference, const model::counted_family *> candidates(const count_events &events) {
  std::map<reference, const model::counted_family *> found;
  for (basic_block block : events.order())
    for (const count_event &event : events.in(block)) {
      if (event.what != event_kind::retain || !events.is_hot(block) ||
          event.operation->family->notifies_if || !event.operation->family->has_handles)
        continue;
      const model::count_visibility shows = event.operation->family->shows;
      if (found.size() < max_names_tried &&
          (shows != model::count_visibility::exact || options().relaxed_counts))
        found.emplace(event.target, event.operation->family);
    }
  return found;
}

} // namespace

std::vector<std::vector<const count_event *>> find_covered_operations(const count_events &events) {
  std::vector<std::vector<const count_event *>> groups;
  coverer analysis(events);
  for (const auto &[target, family] : candidates(events)) {
    calculate_dominance_info(CDI_DOMINATORS);
    std::vector<const count_event *> spare = analysis.covered(target, *family);
    if (!spare.empty())
      groups.push_back(std::move(spare));
  }
  return groups;
}

} // namespace rcopt
