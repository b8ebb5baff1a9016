// SPDX-License-Identifier: GPL-3.0-or-later
// The routes for an allocator that throws.
#include "unbox/failure.h"

#include "support/ranges.h"
#include "unbox/handlers.h"

namespace rcopt::unbox {
namespace {

// The innermost region around CALL that does more with an exception than clean up.
eh_region catcher_of(gimple *call) {
  const int pad = lookup_stmt_eh_lp(call);
  eh_region region = pad ? get_eh_region_from_lp_number(pad) : nullptr;
  while (region && region->type == ERT_CLEANUP)
    region = region->outer;
  return region;
}

edge exception_edge(gimple *call) {
  for (edge path : successors(gimple_bb(call)))
    if ((path->flags & EDGE_EH) && last_statement(path->src) == call)
      return path;
  return nullptr;
}

failure_route like_exception_of(gimple *call) {
  edge landing = exception_edge(call);
  if (landing)
    return {way::handler, landing, NULL_TREE, call};
  return {catcher_of(call) ? way::none : way::onward};
}

// CALL, and the statements that pass its exception on from each scope to the one around it.
std::vector<gimple *> throwers_from(gimple *call) {
  std::vector<gimple *> throwers = {call};
  if (edge landing = exception_edge(call))
    for (gimple *stmt : follow_handler(landing, NULL_TREE, nullptr).statements)
      if (is_a<gresx *>(stmt))
        throwers.push_back(stmt);
  return throwers;
}

// Whether the function returns after PLACE, having done nothing but fill in its result.
bool only_returns_after(gimple *place) {
  const std::vector<gimple *> all = statements(gimple_bb(place));
  const auto fills_result = [](gimple *stmt) {
    tree base = gimple_store_p(stmt) ? get_base_address(gimple_get_lhs(stmt)) : NULL_TREE;
    if (base && TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME)
      base = SSA_NAME_VAR(TREE_OPERAND(base, 0));
    return !has_effect(stmt) || base == DECL_RESULT(cfun->decl);
  };
  return is_a<greturn *>(all.back()) &&
         std::all_of(std::find(all.begin(), all.end(), place), all.end(), fills_result);
}

} // namespace

// The first statement after FROM that may have built something with a destructor, which is still
// alive at PLACE. What a loop builds, it has destroyed by the time it is left.
gimple *failure_router::first_effect(gimple *from, gimple *place) const {
  for (gimple *stmt : dominating_statements(from, place))
    if (!concerns_only_boxes(stmt) &&
        flow_bb_inside_loop_p(gimple_bb(stmt)->loop_father, gimple_bb(place)))
      return stmt;
  return nullptr;
}

// What an exception from CALL destroys besides boxes. Nothing, if that is too much to follow.
failure_router::statement_list failure_router::cleanups_of(gimple *call) const {
  edge landing = exception_edge(call);
  handler_code code = landing ? follow_handler(landing, NULL_TREE, nullptr) : handler_code();
  std::vector<gimple *> &all = code.statements;
  all.erase(std::remove_if(all.begin(), all.end(),
                           [this](gimple *stmt) { return concerns_only_boxes(stmt); }),
            all.end());
  return code.is_complete ? statement_list(all) : std::nullopt;
}

// The landing pad of SOURCE will do for PLACE if it destroys nothing from a scope that has ended by
// then. That is so if a call after MERGE, where the paths of the sites have met, destroys as much.
bool failure_router::can_borrow_cleanups(gimple *source, gimple *merge, gimple *place) const {
  const statement_list wanted = cleanups_of(source);
  if (!wanted || !exception_edge(source))
    return false;
  for (tree name : names_used_by(follow_handler(exception_edge(source), NULL_TREE, nullptr)))
    if (!m_webs.web_of(name) && m_live.is_live_on(name, exception_edge(source)) &&
        !SSA_NAME_IS_DEFAULT_DEF(name) && !comes_before(SSA_NAME_DEF_STMT(name), place))
      return false;
  for (gcall *witness : calls(cfun)) {
    if (!exception_edge(witness) || !comes_before(merge, witness) ||
        !flow_bb_inside_loop_p(gimple_bb(witness)->loop_father, gimple_bb(place)))
      continue;
    // A destructor may have run before a call that is further on.
    const std::vector<gimple *> between = dominating_statements(merge, witness);
    const auto is_other_call = [&](gimple *stmt) {
      return is_gimple_call(stmt) && !concerns_only_boxes(stmt) &&
             flow_bb_inside_loop_p(gimple_bb(stmt)->loop_father, gimple_bb(place));
    };
    if (is_a<gresx *>(source) && std::any_of(between.begin(), between.end(), is_other_call))
      continue;
    const statement_list given = cleanups_of(witness);
    const auto is_given = [&](gimple *stmt) {
      return std::count(given->begin(), given->end(), stmt);
    };
    if (given && std::all_of(wanted->begin(), wanted->end(), is_given))
      return true;
  }
  return false;
}

// The exception must reach the same `catch` as that of the source's allocation, and run the
// destructors of exactly the variables that are alive at PLACE.
failure_route failure_router::exception_route(gimple *place, unsigned web,
                                              const std::vector<tree> &names) {
  const std::vector<const site *> &sites = m_webs.webs()[web].sites;
  const auto all_sites = [&](auto holds) { return std::all_of(sites.begin(), sites.end(), holds); };
  const auto caught_by = [&](eh_region region) {
    return all_sites([&](const site *source) { return catcher_of(source->call) == region; });
  };
  if (is_gimple_call(place) && stmt_could_throw_p(cfun, place) && caught_by(catcher_of(place)))
    return like_exception_of(place);
  if (caught_by(nullptr) && only_returns_after(place))
    return {way::onward};
  for (const site *source : sites)
    if (comes_before(source->call, place) && caught_by(catcher_of(source->call)) &&
        !first_effect(source->call, place))
      return like_exception_of(source->call);
  if (!caught_by(nullptr))
    return {way::none};
  gimple *merge = SSA_NAME_DEF_STMT(names[0]);
  if (gimple *effect = first_effect(merge, place))
    return {way::earlier, nullptr, NULL_TREE, effect};
  if (all_sites([this](const site *source) {
        return cleanups_of(source->call) == std::vector<gimple *>();
      }))
    return {way::onward};
  // A site before MERGE may not know of every variable.
  for (const site *source : sites)
    if (!comes_before(source->call, merge))
      for (gimple *thrower : throwers_from(source->call))
        if (can_borrow_cleanups(thrower, merge, place))
          return like_exception_of(thrower);
  return {way::none};
}

} // namespace rcopt::unbox
