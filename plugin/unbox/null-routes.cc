// SPDX-License-Identifier: GPL-3.0-or-later
// The routes for an allocator that returns null.
#include "unbox/failure.h"

#include "analysis/identity.h"
#include "analysis/summaries.h"
#include "analysis/markers.h"
#include "support/ranges.h"
#include "unbox/handlers.h"
#include "unbox/null-tests.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

// Whether PLACE follows START with nothing in between that going back to START would repeat.
bool is_reached_without_effect(basic_block start, gimple *place) {
  for (basic_block block = gimple_bb(place); block != start; block = single_pred(block))
    if (!single_pred_p(block))
      return false;
  const std::vector<gimple *> between = dominating_statements(last_statement(start), place);
  return std::none_of(between.begin(), between.end(), has_effect);
}

// Whether CALL may end the function's hold on a pointer that it is given, on the way to PLACE. A
// call in a loop that has ended does not, or the next iteration would have found the pointer gone.
bool may_give_up(gimple *call, gimple *place) {
  basic_block block = gimple_bb(call);
  if (!flow_bb_inside_loop_p(block->loop_father, gimple_bb(place)) || !has_effect(call))
    return false;
  return comes_before(call, place) ||
         (is_release(call) && dominated_by_p(CDI_POST_DOMINATORS, block, gimple_bb(place)) &&
          !is_a<greturn *>(place));
}

bool is_returned(tree name) {
  const std::vector<gimple *> readers = users(name);
  return std::any_of(readers.begin(), readers.end(),
                     [](gimple *user) { return is_a<greturn *>(user); });
}

} // namespace

// A test that a macro of the library makes, as part of a type test, is not the program's handler.
const std::vector<failure_router::null_test> &failure_router::tests_of(unsigned web) {
  const auto [entry, is_new] = m_tests.try_emplace(web);
  for (basic_block block : is_new ? blocks(cfun) : std::vector<basic_block>()) {
    gcond *stmt = ending_condition(block);
    if (!stmt || in_system_header_at(gimple_location(stmt)))
      continue;
    for (tree name : pointers_tested_by(stmt))
      if (edge path = m_webs.web_of(name) == web ? edge_if_null(stmt, name) : nullptr)
        entry->second.push_back({stmt, name, path});
  }
  return entry->second;
}

// Whether the null that PATH gives a PHI is how a handler of WEB reports its failure.
bool failure_router::is_null_result(edge path, unsigned web) {
  for (const null_test &test : tests_of(web)) {
    const std::vector<edge> paths = follow_handler(test.null_path, test.name, nullptr).paths;
    if (std::count(paths.begin(), paths.end(), path))
      return true;
  }
  return false;
}

// Walks back from PLACE to a site, along a path on which nothing shows NAME to be non-null.
bool failure_router::null_reaches(gimple *place, tree name, unsigned web) {
  std::vector<std::pair<tree, basic_block>> pending = {{name, gimple_bb(place)}};
  std::set<std::pair<unsigned, int>> seen;
  while (!pending.empty()) {
    const auto [current, block] = pending.back();
    pending.pop_back();
    if (!m_webs.web_of(current) || !seen.emplace(SSA_NAME_VERSION(current), block->index).second)
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(current);
    if (gimple_bb(definition) == block && !is_a<gphi *>(definition)) {
      if (m_webs.site_at(definition))
        return true;
      pending.emplace_back(strip_displacement(current).base, block);
      continue;
    }
    for (edge path : predecessors(block)) {
      tree earlier = value_before(current, path);
      if (integer_zerop(earlier) && is_a<greturn *>(place) && is_null_result(path, web))
        return true;
      const auto rules_out = [&, path = path](const null_test &test) {
        return test.name == earlier && test.null_path->src == path->src && test.null_path != path;
      };
      if (std::none_of(tests_of(web).begin(), tests_of(web).end(), rules_out))
        pending.emplace_back(earlier, path->src);
    }
  }
  return false;
}

bool failure_router::tidies_up(gimple *stmt, unsigned web) const {
  const model::box_family *family = m_webs.webs()[web].sites[0]->family;
  return concerns_only_boxes(stmt) || is_release(stmt) ||
         gimple_call_builtin_p(stmt, BUILT_IN_FREE) ||
         (family && is_gimple_call(stmt) && family->cleanups.find(gimple_call_fndecl(stmt)));
}

// What tells the handler of TEST from another: all that it does or releases, and the
// constants that it gives to PHIs, such as an error code.
failure_router::handler_outcome failure_router::outcome_of(const null_test &test,
                                                           unsigned web) const {
  const handler_code code = follow_handler(test.null_path, test.name, nullptr);
  handler_outcome outcome;
  for (gimple *stmt : code.statements)
    if (!tidies_up(stmt, web) || is_a<greturn *>(stmt))
      outcome.emplace(stmt, NULL_TREE);
    else if (const std::optional<marker> release = as_marker(stmt); !concerns_only_boxes(stmt))
      outcome.emplace(nullptr, release                      ? release->value
                               : gimple_call_num_args(stmt) ? gimple_call_arg(stmt, 0)
                                                            : gimple_call_fndecl(stmt));
  for (edge path : code.paths)
    for (gphi *phi : phis(path->dest))
      if (tree argument = PHI_ARG_DEF_FROM_EDGE(phi, path);
          !m_webs.web_of(gimple_phi_result(phi)) || is_returned(gimple_phi_result(phi)))
        outcome.emplace(phi,
                        argument == test.name || integer_zerop(argument) ? NULL_TREE : argument);
  return outcome;
}

// The box may come from any site of its web. Counter-example:
//   if (c) { x = make (1); if (!x) return -1; } else { x = make (2); if (!x) return -2; }
bool failure_router::handles_every_site(const null_test &test, unsigned web) {
  return std::all_of(tests_of(web).begin(), tests_of(web).end(), [&](const null_test &other) {
    return other.stmt == test.stmt || !m_webs.site_at(SSA_NAME_DEF_STMT(other.name)) ||
           outcome_of(other, web) == outcome_of(test, web);
  });
}

// A statement on the way from TEST to PLACE that changes what the handler uses, or null:
//   depth++;  x = make (1);  if (!x) { depth--; return; }  depth--;  publish (x);
gimple *failure_router::spoiler_of_handler(const null_test &test, gimple *place,
                                           unsigned web) const {
  std::vector<gimple *> sensitive;
  for (gimple *stmt : follow_handler(test.null_path, test.name, nullptr).statements)
    if (gimple_vuse(stmt) && !is_a<greturn *>(stmt) &&
        (!has_effect(stmt) ? gimple_assign_load_p(stmt) : !tidies_up(stmt, web)))
      sensitive.push_back(stmt);
  const auto is_test = [&](gimple *stmt) { return stmt == test.stmt; };
  for (gimple *writer : sensitive.empty() ? std::vector<gimple *>() : statements(cfun)) {
    const auto is_spoilt = [writer](gimple *stmt) {
      return is_gimple_call(stmt) ||
             (gimple_store_p(stmt) && stmt_may_clobber_ref_p(writer, gimple_op(stmt, 0))) ||
             (gimple_assign_load_p(stmt) && stmt_may_clobber_ref_p(writer, gimple_op(stmt, 1)));
    };
    if (!concerns_only_boxes(writer) &&
        std::any_of(sensitive.begin(), sensitive.end(), is_spoilt) &&
        find_after(
            writer, [place](gimple *stmt) { return stmt == place; }, is_test))
      return writer;
  }
  return nullptr;
}

// Whether the handler of TEST goes on to PLACE, and returns nothing else than the null.
bool failure_router::ends_as_a_null_would(const null_test &test, gimple *place,
                                          unsigned web) const {
  const std::vector<gimple *> code = follow_handler(test.null_path, test.name, nullptr).statements;
  if (!is_a<greturn *>(place))
    return std::count(code.begin(), code.end(), place);
  const handler_outcome outcome = outcome_of(test, web);
  return std::none_of(outcome.begin(), outcome.end(), [](const auto &part) {
    return part.first && is_a<const gphi *>(part.first) &&
           is_returned(gimple_phi_result(part.first)) && part.second &&
           is_gimple_min_invariant(part.second);
  });
}

// A null that flows on from PLACE skips the handlers before it. That is no loss if they do only
// what the normal path does too. Counter-example: `if (!box) failures++;`.
bool failure_router::handlers_only_tidy_up(gimple *place, unsigned web) {
  const auto is_tidy = [&](gimple *stmt) { return tidies_up(stmt, web); };
  for (const null_test &test : tests_of(web)) {
    if (comes_before(place, test.stmt))
      continue;
    if (!ends_as_a_null_would(test, place, web))
      return false;
    const handler_code code =
        follow_handler(test.null_path, test.name,
                       get_immediate_dominator(CDI_POST_DOMINATORS, gimple_bb(test.stmt)));
    if (!code.is_complete || !std::all_of(code.statements.begin(), code.statements.end(), is_tidy))
      return false;
  }
  return true;
}

// The first call after FROM that takes a reference, or whose result is a resource still held at
// PLACE.
gimple *failure_router::first_acquisition(gimple *from, gimple *place) {
  for (gimple *stmt : dominating_statements(from, place)) {
    if (const std::optional<marker> operation = as_marker(stmt);
        operation && operation->what->is_retain() && !concerns_only_boxes(stmt))
      return stmt;
    tree result = is_gimple_call(stmt) ? gimple_call_lhs(stmt) : NULL_TREE;
    if (result && TREE_CODE(result) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(result)) &&
        !m_webs.web_of(result) && (is_barrier(stmt) || (gimple_call_flags(stmt) & ECF_MALLOC)) &&
        m_live.is_live_at(result, place))
      return stmt;
  }
  return nullptr;
}

// The handler of TEST must find at PLACE the same resources as at TEST. Counter-examples:
//
//   if (!box) return -1;                  if (!box) { release (list); return -1; }
//   list = make_list ();   // leaks       release (list);   // would be released twice
//   append (list, box);                   publish (box);
failure_route failure_router::through_handler(gimple *place, const null_test &test) {
  const failure_route direct = {way::handler, test.null_path, test.name};
  if (is_reached_without_effect(gimple_bb(test.stmt), place))
    return direct;
  const handler_code code = follow_handler(test.null_path, test.name, nullptr);
  const auto in_handler = [&](gimple *stmt) {
    return std::count(code.statements.begin(), code.statements.end(), stmt) != 0;
  };
  if (!code.is_complete || in_handler(test.stmt) || (in_handler(place) && !is_a<greturn *>(place)))
    return {way::none};
  if (gimple *acquisition = first_acquisition(test.stmt, place))
    return {way::earlier, nullptr, NULL_TREE, acquisition};
  for (tree name : names_used_by(code)) {
    if (!POINTER_TYPE_P(TREE_TYPE(name)) || !m_live.is_live_on(name, test.null_path) ||
        m_live.is_live_at(name, place))
      continue;
    // A box that is dead at PLACE can be left out of a release, but of nothing else.
    const bool is_box = m_webs.web_of(name).has_value();
    for (gimple *user : users(name)) {
      if (!is_gimple_call(user) || in_handler(user) != is_box)
        continue;
      if (is_box && !is_release(user))
        return {way::none};
      if (!is_box && may_give_up(user, place) && comes_before(test.stmt, user))
        return {comes_before(user, place) ? way::earlier : way::none, nullptr, NULL_TREE, user};
    }
  }
  return direct;
}

// The handler of a TEST that need not have run will do, if all that it uses is at hand at PLACE.
bool failure_router::can_borrow_handler(gimple *place, const null_test &test) {
  const handler_code code = follow_handler(test.null_path, test.name, nullptr);
  const auto in_handler = [&](gimple *stmt) {
    return std::count(code.statements.begin(), code.statements.end(), stmt) != 0;
  };
  basic_block fork =
      nearest_common_dominator(CDI_DOMINATORS, gimple_bb(test.stmt), gimple_bb(place));
  if (!code.is_complete || in_handler(test.stmt) || in_handler(place) || fork == gimple_bb(place) ||
      !last_statement(fork) || first_acquisition(last_statement(fork), place))
    return false;
  for (tree name : names_used_by(code)) {
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (name == test.name || !m_live.is_live_on(name, test.null_path))
      continue;
    const bool is_defined = SSA_NAME_IS_DEFAULT_DEF(name) || comes_before(definition, place);
    const bool is_held = !POINTER_TYPE_P(TREE_TYPE(name)) || m_live.is_live_at(name, place);
    const std::vector<gimple *> readers = users(name);
    const auto needs_it = [&](gimple *user) {
      return in_handler(user) && !is_a<gcond *>(user) && !is_release(user);
    };
    if (!(is_defined && is_held) &&
        (!m_webs.web_of(name) || std::any_of(readers.begin(), readers.end(), needs_it)))
      return false;
  }
  return true;
}

failure_route failure_router::null_route(gimple *place, unsigned web,
                                         const std::vector<tree> &names) {
  const auto may_be_null = [&](tree name) { return null_reaches(place, name, web); };
  if (std::any_of(names.begin(), names.end(), may_be_null) && handlers_only_tidy_up(place, web))
    return {way::onward};
  std::vector<null_test> above;
  for (const null_test &test : tests_of(web))
    if (comes_before(test.stmt, place))
      above.push_back(test);
  const auto is_nearer = [](const null_test &a, const null_test &b) {
    return a.stmt != b.stmt && comes_before(b.stmt, a.stmt);
  };
  std::stable_sort(above.begin(), above.end(), is_nearer);
  for (const null_test &test : above) {
    if (!handles_every_site(test, web))
      continue;
    if (gimple *spoiler = spoiler_of_handler(test, place, web))
      return {comes_before(spoiler, place) ? way::earlier : way::none, nullptr, NULL_TREE, spoiler};
    if (const failure_route found = through_handler(place, test); found.choice != way::none)
      return found;
  }
  for (const null_test &test : tests_of(web))
    if (!comes_before(test.stmt, place) && can_borrow_handler(place, test) &&
        handles_every_site(test, web) && !spoiler_of_handler(test, place, web))
      return {way::handler, test.null_path, test.name};
  return {way::none};
}

} // namespace rcopt::unbox
