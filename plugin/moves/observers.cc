// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/observers.h"

#include "analysis/callees.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "cow/storage.h"

namespace rcopt::moves {
namespace {

// How many functions one call may lead to.
constexpr size_t max_closure_size = 1500;

// The atomic built-ins may hand a container to another thread.
bool runs_no_program_code(const gcall *call) {
  if (gimple_call_internal_p(call) || harmless_call_kind(call))
    return true;
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return false;
  const built_in_function code = DECL_FUNCTION_CODE(gimple_call_fndecl(call));
  return gimple_call_fnspec(call).known_p() || !gimple_vdef(call) || code == BUILT_IN_PRINTF ||
         code == BUILT_IN_FPRINTF || code == BUILT_IN_SNPRINTF || code == BUILT_IN_PUTS ||
         code == BUILT_IN_PUTCHAR || code == BUILT_IN_PRINTF_CHK;
}

std::string_view folder_of(tree fndecl) {
  const std::string_view file = DECL_SOURCE_FILE(fndecl) ? DECL_SOURCE_FILE(fndecl) : "";
  return file.substr(0, file.rfind('/'));
}

// Whether CALLEE belongs to the same library as CALLER, or to the system. An element's own
// constructor or comparison does not.
bool is_helper_of(tree caller, tree callee) {
  return callee && (fndecl_built_in_p(callee) || DECL_IN_SYSTEM_HEADER(callee) ||
                    (in_library_header(DECL_SOURCE_LOCATION(callee)) &&
                     folder_of(caller) == folder_of(callee)));
}

// A variable, the result, or a parameter that is passed by value.
bool is_own_object(tree root) {
  if (TREE_CODE(root) != SSA_NAME)
    return DECL_P(root) && auto_var_p(root);
  return SSA_NAME_IS_DEFAULT_DEF(root) && !VAR_P(SSA_NAME_VAR(root)) &&
         DECL_BY_REFERENCE(SSA_NAME_VAR(root));
}

// An object of this function is no other variable, and is not what a parameter points to.
bool are_different_objects(tree a, tree b) {
  const auto is_fixed = [](tree root) {
    return DECL_P(root) || (TREE_CODE(root) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(root));
  };
  return a != b && is_fixed(a) && is_fixed(b) && (is_own_object(a) || is_own_object(b));
}

} // namespace

bool observer_search::is_relevant(const gimple *stmt) const {
  const std::optional<member_call> member = as_member_call(stmt, m_family);
  return member && member->may_share_with(m_sample);
}

// The library's own use of counts is what a move preserves, so only the program's is looked for.
void observer_search::extend(closure &found, gcall *call, tree library_caller, visit_set &visited) {
  const bool inside_library = library_caller;
  tree callee = gimple_call_fndecl(call);
  const std::optional<member_call> member = as_member_call(call, m_family);
  if (!inside_library && model::is_cow_observer(callee) && !found.observer)
    found.observer = call;
  found.checks_uniqueness |= model::is_cow_check(callee);
  if (!inside_library && is_relevant(call)) {
    found.writes |= member->what == member_call::kind::writer;
    found.may_lose_buffer |= member->may_lose_buffer();
    const auto is_foreign = [call](unsigned position) {
      return !is_own_object(root_of_address(gimple_call_arg(call, position)));
    };
    found.changes_foreign |= member->may_lose_buffer() && is_foreign(0);
    found.copies_foreign |= (member->what == member_call::kind::copy_constructor ||
                             member->what == member_call::kind::copy_assignment) &&
                            is_foreign(1);
  }
  const bool library = member || (inside_library && is_helper_of(library_caller, callee));
  if (inside_library && !library && !found.callback && !runs_no_program_code(call))
    found.callback = call;
  const auto callees = possible_callees(call);
  if (!callees || visited.size() > max_closure_size) {
    if (!found.unknown && (callees || !(library || runs_no_program_code(call))))
      found.unknown = call;
    return;
  }
  for (cgraph_node *node : *callees) {
    if (!visited.emplace(node, library).second)
      continue;
    if (!library)
      found.bodies.push_back(node->get_fun());
    for (gimple *stmt : statements(node->get_fun()))
      if (auto *inner = dyn_cast<gcall *>(stmt))
        extend(found, inner, library ? node->decl : NULL_TREE, visited);
      else if (is_a<gasm *>(stmt) && !library && !found.unknown)
        found.unknown = call;
  }
}

const observer_search::closure &observer_search::closure_of(gcall *call) {
  const auto [entry, is_new] = m_closures.try_emplace(call);
  visit_set visited;
  if (is_new)
    extend(entry->second, call, NULL_TREE, visited);
  return entry->second;
}

// Whether STMT may write to, or let go of, the buffer that SOURCE returned a pointer into.
bool observer_search::may_invalidate(gimple *stmt, gcall *source) {
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call || !closure_of(call).may_lose_buffer)
    return false;
  return !is_relevant(call) || !are_different_objects(root_of_address(gimple_call_arg(call, 0)),
                                                      root_of_address(gimple_call_arg(source, 0)));
}

// The pointers into a container go with its buffer when that is moved or swapped:
//   const int *p = w.constData();  v = std::move(w);
bool observer_search::adopts_buffer(gcall *call, function *fn) const {
  if (!is_relevant(call) || !as_member_call(call, m_family)->takes_buffer)
    return false;
  tree receiver = root_of_address(gimple_call_arg(call, 0));
  const bool is_returned = TREE_CODE(receiver) == SSA_NAME && SSA_NAME_VAR(receiver) &&
                           TREE_CODE(SSA_NAME_VAR(receiver)) == RESULT_DECL;
  tree donor = root_of_address(gimple_call_arg(call, 1));
  return !is_temporary(donor, call, fn) && !(is_returned && is_own_object(donor));
}

// While the original lives, a write to its copy leaves the old elements where they were:
//   const int &old = copy.at(0);  copy[0] = 1;  use(old);
bool observer_search::relies_on_sharing(gcall *source, function *fn) {
  if (!is_relevant(source))
    return false;
  if (adopts_buffer(source, fn))
    return true;
  const std::optional<use_set> uses = interior_tracer(fn, m_family).uses_of_result(source);
  if (!uses)
    return true;
  // Not every member that gives write access detaches first.
  if (uses->empty() || (as_member_call(source, m_family)->what != member_call::kind::reader &&
                        closure_of(source).checks_uniqueness))
    return false;
  const auto is_source = [&](gimple *stmt) { return stmt == source; };
  const auto is_use = [&](gimple *stmt) { return uses->count(stmt) && !gimple_clobber_p(stmt); };
  // That includes `copy.resize(n, copy.at(0))`.
  const auto spoils_a_use = [&](gimple *stmt) {
    return may_invalidate(stmt, source) && (is_use(stmt) || find_after(stmt, is_use, is_source));
  };
  return find_after(source, spoils_a_use, [](gimple *) { return false; });
}

gcall *observer_search::reliance_in(function *fn) {
  const auto [entry, is_new] = m_reliances.try_emplace(fn);
  if (is_new)
    for (gcall *call : calls(fn))
      if (!entry->second && relies_on_sharing(call, fn))
        entry->second = call;
  return entry->second;
}

std::optional<std::string> observer_search::objection_to(gimple *stmt, function *caller) {
  if (is_a<gasm *>(stmt))
    return "an asm may read the count";
  auto *call = dyn_cast<gcall *>(stmt);
  if (!call)
    return std::nullopt;
  const closure &reach = closure_of(call);
  if (reach.observer)
    return describe_callee(reach.observer) + " can tell whether the buffer is shared";
  if (reach.unknown)
    return describe_callee(reach.unknown) + " might tell whether the buffer is shared";
  if (reach.callback)
    return "a shared container may call " + describe_callee(reach.callback) + " more or less often";
  gcall *source = relies_on_sharing(call, caller) ? call : nullptr;
  for (function *body : reach.bodies)
    source = source ? source : reliance_in(body);
  if (source)
    return "a pointer from " + describe_callee(source) + " may outlive a write";
  return std::nullopt;
}

bool observer_search::may_keep_pointer(gcall *call, bool unknown_keeps) {
  const closure &reach = closure_of(call);
  return (unknown_keeps && reach.unknown) ||
         std::any_of(reach.bodies.begin(), reach.bodies.end(),
                     [&](function *body) { return reliance_in(body); });
}

// The containers that CALL may share a buffer of with its result or its receiver.
std::vector<tree> observer_search::originals_of(gcall *call) {
  const bool returns_one = !cow::families_in(gimple_call_return_type(call)).empty();
  std::vector<tree> originals;
  for (unsigned i = returns_one ? 0 : 1;
       (returns_one || is_relevant(call)) && i < gimple_call_num_args(call); i++)
    if (tree type = TREE_TYPE(gimple_call_arg(call, i));
        POINTER_TYPE_P(type) && !cow::families_in(TREE_TYPE(type)).empty())
      originals.push_back(root_of_address(gimple_call_arg(call, i)));
  return originals;
}

// A copy can keep a buffer alive for the pointers that came from its original:
//   const int &first = v.at(0);  List keep = v;  v.clear();  List t = keep;  t[0] = 1;  use(first);
gcall *observer_search::original_that_lets_go(gcall *copy) {
  const auto never = [](gimple *) { return false; };
  tree target = root_of_address(gimple_call_arg(copy, 0)),
       source = root_of_address(gimple_call_arg(copy, 1));
  for (gcall *sharing : calls(cfun)) {
    std::vector<tree> originals = originals_of(sharing);
    const auto is_no_third_party = [&](tree original) {
      return original == source || original == target || is_temporary(original, sharing, cfun);
    };
    originals.erase(std::remove_if(originals.begin(), originals.end(), is_no_third_party),
                    originals.end());
    const auto lets_go = [&](gimple *stmt) {
      auto *call = dyn_cast<gcall *>(stmt);
      if (!call || call == copy)
        return false;
      tree receiver = is_relevant(call) && closure_of(call).may_lose_buffer
                          ? root_of_address(gimple_call_arg(call, 0))
                          : NULL_TREE;
      const bool is_original = std::count(originals.begin(), originals.end(), receiver);
      return (is_original || closure_of(call).changes_foreign || closure_of(call).unknown) &&
             find_after(
                 call, [copy](gimple *next) { return next == copy; }, never);
    };
    const closure &reach = closure_of(sharing);
    const bool may_share =
        !originals.empty() || reach.copies_foreign ||
        (reach.unknown && !cow::families_in(gimple_call_return_type(sharing)).empty());
    if (may_share &&
        ((reach.copies_foreign && reach.changes_foreign) || find_after(sharing, lets_go, never)))
      return sharing;
  }
  return nullptr;
}

bool observer_search::may_write(gimple *stmt) {
  return is_gimple_call(stmt) && closure_of(as_a<gcall *>(stmt)).writes;
}

} // namespace rcopt::moves
