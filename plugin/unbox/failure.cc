// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/failure.h"

#include "analysis/identity.h"
#include "analysis/summaries.h"
#include "support/ranges.h"
#include "unbox/evaluate.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

using way = failure_route::way;

// How many blocks of a handler are followed.
constexpr int max_handler_blocks = 100;

struct handler_code {
  std::vector<gimple *> statements;
  std::vector<edge> paths;
  bool is_complete = true;
};

// Forgets what KNOWN does not share with OTHER. Returns whether there was any.
bool keep_common(frame &known, const frame &other) {
  const size_t before = known.names.size();
  for (const auto &[version, content] : std::map(known.names))
    if (!other.names.count(version) || !(other.names.at(version) == content))
      known.names.erase(version);
  return known.names.size() != before;
}

// What can run after START if NULL_NAME is null there, up to the block STOP.
handler_code follow_handler(edge start, tree null_name, basic_block stop) {
  handler_code code;
  std::vector<std::pair<edge, frame>> pending(1, {start, {}});
  if (null_name)
    pending[0].second.set(null_name, {null_pointer_node});

  std::unordered_map<edge, frame> seen;
  while (!pending.empty() && (code.is_complete = seen.size() < max_handler_blocks)) {
    const auto [path, before] = pending.back();
    pending.pop_back();
    code.paths.push_back(path);
    frame values = before;
    for (gphi *phi : phis(path->dest))
      values.set(gimple_phi_result(phi), before[PHI_ARG_DEF_FROM_EDGE(phi, path)]);
    if (path->dest == stop || path->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
      continue;
    edge taken = nullptr;
    for (gimple *stmt : statements(path->dest)) {
      code.statements.push_back(stmt);
      if (is_gimple_assign(stmt) && !gimple_vuse(stmt))
        values.set(gimple_get_lhs(stmt), *evaluate_assignment(as_a<gassign *>(stmt), values, {}));
      else if (is_a<gcond *>(stmt))
        taken = evaluate_branch(stmt, values, {});
    }
    for (edge next : taken ? std::vector{taken} : successors(path->dest)) {
      const auto [entry, is_new] = seen.try_emplace(next, values);
      if (is_new || keep_common(entry->second, values))
        pending.emplace_back(next, entry->second);
    }
  }
  return code;
}

bool has_effect(gimple *stmt) {
  return (gimple_vdef(stmt) || as_marker(stmt)) && !gimple_clobber_p(stmt);
}

// The pointers that CONDITION compares with null, also by way of `&`, `|` and `__builtin_expect`.
void collect_tested(tree operand, std::vector<tree> &pointers, int depth = 0) {
  constexpr int max_depth = 8;
  if (TREE_CODE(operand) != SSA_NAME || depth > max_depth)
    return;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (POINTER_TYPE_P(TREE_TYPE(operand)))
    pointers.push_back(operand);
  else if (gimple_call_builtin_p(definition, BUILT_IN_EXPECT))
    collect_tested(gimple_call_arg(definition, 0), pointers, depth + 1);
  else if (is_gimple_assign(definition))
    for (unsigned i = 1; i < gimple_num_ops(definition); i++)
      collect_tested(gimple_op(definition, i), pointers, depth + 1);
}

// The value of OPERAND if NAME is null, where that alone decides it; or null.
tree value_if_null(tree operand, tree name, int depth = 0) {
  constexpr int max_depth = 8;
  if (operand == name || TREE_CODE(operand) == INTEGER_CST)
    return operand == name ? build_zero_cst(TREE_TYPE(name)) : operand;
  if (TREE_CODE(operand) != SSA_NAME || depth > max_depth)
    return NULL_TREE;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (gimple_call_builtin_p(definition, BUILT_IN_EXPECT))
    return value_if_null(gimple_call_arg(definition, 0), name, depth + 1);
  if (!is_gimple_assign(definition) || gimple_vuse(definition) || gimple_num_ops(definition) > 3)
    return NULL_TREE;
  const auto known = [&](tree part) {
    tree constant = value_if_null(part, name, depth + 1);
    return constant ? constant : part;
  };
  const tree_code code = gimple_assign_rhs_code(definition);
  tree first = known(gimple_assign_rhs1(definition));
  tree result = NULL_TREE;
  if (tree second = gimple_assign_rhs2(definition))
    result = fold_binary(code, TREE_TYPE(operand), first, known(second));
  else if (gimple_assign_rhs_class(definition) == GIMPLE_UNARY_RHS)
    result = fold_unary(code, TREE_TYPE(operand), first);
  return result && TREE_CODE(result) == INTEGER_CST ? result : NULL_TREE;
}

// The edge that CONDITION takes whenever NAME is null, or null.
edge edge_if_null(gcond *condition, tree name) {
  tree left = value_if_null(gimple_cond_lhs(condition), name);
  tree right = value_if_null(gimple_cond_rhs(condition), name);
  tree truth = left && right
                   ? fold_binary(gimple_cond_code(condition), boolean_type_node, left, right)
                   : NULL_TREE;
  return truth ? find_taken_edge(gimple_bb(condition), truth) : nullptr;
}

std::vector<tree> names_used_by(const handler_code &code) {
  std::vector<tree> names;
  for (gimple *stmt : code.statements) {
    tree name;
    ssa_op_iter position;
    FOR_EACH_SSA_TREE_OPERAND(name, stmt, position, SSA_OP_USE) {
      names.push_back(name);
    }
  }
  for (edge path : code.paths)
    for (gphi *phi : phis(path->dest))
      if (TREE_CODE(PHI_ARG_DEF_FROM_EDGE(phi, path)) == SSA_NAME)
        names.push_back(PHI_ARG_DEF_FROM_EDGE(phi, path));
  return names;
}

bool comes_before(gimple *first, gimple *second) {
  if (gimple_bb(first) != gimple_bb(second))
    return dominated_by_p(CDI_DOMINATORS, gimple_bb(second), gimple_bb(first));
  const std::vector<gimple *> all = statements(gimple_bb(first));
  return is_a<gphi *>(first) ||
         std::find(all.begin(), all.end(), first) < std::find(all.begin(), all.end(), second);
}

// The statements that run on every path from FROM to PLACE, which it dominates, in order.
std::vector<gimple *> dominating_statements(gimple *from, gimple *place) {
  std::vector<gimple *> chain;
  for (basic_block block = gimple_bb(place);;
       block = get_immediate_dominator(CDI_DOMINATORS, block)) {
    std::vector<gimple *> inside = statements(block);
    inside.erase(std::find(inside.begin(), inside.end(), place), inside.end());
    if (const auto start = std::find(inside.begin(), inside.end(), from); start != inside.end())
      inside.erase(inside.begin(), start + 1);
    chain.insert(chain.begin(), inside.begin(), inside.end());
    if (block == gimple_bb(from))
      return chain;
  }
}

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

bool is_returned(tree name) {
  const std::vector<gimple *> readers = users(name);
  return std::any_of(readers.begin(), readers.end(),
                     [](gimple *user) { return is_a<greturn *>(user); });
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

failure_route failure_router::route(gimple *place, unsigned web, const std::vector<tree> &names) {
  const model::on_exhaustion failure = m_webs.webs()[web].sites[0]->failure();
  if (failure == model::on_exhaustion::aborts || names.empty())
    return {way::onward};
  const auto [entry, is_new] = m_routes.try_emplace({place, SSA_NAME_VERSION(names[0])});
  if (is_new)
    entry->second = failure == model::on_exhaustion::throws ? exception_route(place, web, names)
                                                            : null_route(place, web, names);
  return entry->second;
}

// A test that a macro of the library makes, as part of a type test, is not the program's handler.
const std::vector<failure_router::null_test> &failure_router::tests_of(unsigned web) {
  const auto [entry, is_new] = m_tests.try_emplace(web);
  for (basic_block block : is_new ? blocks(cfun) : std::vector<basic_block>()) {
    gcond *stmt = ending_condition(block);
    std::vector<tree> pointers;
    if (stmt && !in_system_header_at(gimple_location(stmt)))
      collect_tested(gimple_cond_lhs(stmt), pointers);
    for (tree name : pointers)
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

bool failure_router::concerns_only_boxes(gimple *stmt) const {
  if (!has_effect(stmt) || m_webs.site_at(stmt) || is_fence(stmt))
    return true;
  if (const std::optional<marker> operation = as_marker(stmt))
    return m_webs.web_of(operation->value).has_value();
  if (auto *call = dyn_cast<gcall *>(stmt))
    return family_at(call) || (is_release(call) && m_webs.web_of(gimple_call_arg(call, 0)));
  tree base = is_gimple_assign(stmt) ? get_base_address(gimple_assign_lhs(stmt)) : NULL_TREE;
  return base && TREE_CODE(base) == MEM_REF && m_webs.web_of(TREE_OPERAND(base, 0));
}

bool failure_router::tidies_up(gimple *stmt, unsigned web) const {
  const model::box_family *family = m_webs.webs()[web].sites[0]->family;
  return concerns_only_boxes(stmt) || is_release(stmt) ||
         gimple_call_builtin_p(stmt, BUILT_IN_FREE) ||
         (family && is_gimple_call(stmt) && family->cleanups.find(gimple_call_fndecl(stmt)));
}

// What tells the handler of TEST from another: all that it does besides tidying up, and the
// constants that it gives to PHIs, such as an error code.
failure_router::handler_outcome failure_router::outcome_of(const null_test &test,
                                                           unsigned web) const {
  const handler_code code = follow_handler(test.null_path, test.name, nullptr);
  handler_outcome outcome;
  for (gimple *stmt : code.statements)
    if (!tidies_up(stmt, web) || is_a<greturn *>(stmt))
      outcome.emplace(stmt, NULL_TREE);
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
             stmt_may_clobber_ref_p(writer, gimple_op(stmt, gimple_store_p(stmt) ? 0 : 1));
    };
    if (!concerns_only_boxes(writer) &&
        std::any_of(sensitive.begin(), sensitive.end(), is_spoilt) &&
        find_after(
            writer, [place](gimple *stmt) { return stmt == place; }, is_test))
      return writer;
  }
  return nullptr;
}

// A null that flows on from PLACE skips the handlers before it. That is no loss if they do only
// what the normal path does too. Counter-example: `if (!box) failures++;`.
bool failure_router::handlers_only_tidy_up(gimple *place, unsigned web) {
  const auto is_tidy = [&](gimple *stmt) { return tidies_up(stmt, web); };
  for (const null_test &test : tests_of(web)) {
    if (comes_before(place, test.stmt))
      continue;
    const handler_code code =
        follow_handler(test.null_path, test.name,
                       get_immediate_dominator(CDI_POST_DOMINATORS, gimple_bb(test.stmt)));
    if (!code.is_complete || !std::all_of(code.statements.begin(), code.statements.end(), is_tidy))
      return false;
  }
  return true;
}

// The first call after FROM whose result is a resource still held at PLACE.
gimple *failure_router::first_acquisition(gimple *from, gimple *place) {
  for (gimple *stmt : dominating_statements(from, place)) {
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
