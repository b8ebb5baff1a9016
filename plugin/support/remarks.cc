// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/remarks.h"

#include "support/options.h"
#include "support/text.h"

namespace rcopt {
namespace {

unsigned long changes_so_far = 0;
std::vector<trial_log::remark> *held_remarks = nullptr;
bool replaying = false;

// Whether SCOPE, which holds WHERE, is a constructor, destructor or assignment of a class from
// another file. A user who copies a handle thinks of the copy, not of the code that makes it.
bool is_implicit_call(tree scope, location_t where) {
  tree callee = block_ultimate_origin(scope);
  const char *caller_file = LOCATION_FILE(BLOCK_SOURCE_LOCATION(scope));
  if (!callee || TREE_CODE(callee) != FUNCTION_DECL || !caller_file ||
      strcmp(caller_file, LOCATION_FILE(where)) == 0)
    return false;
  return DECL_CXX_CONSTRUCTOR_P(callee) || DECL_CXX_DESTRUCTOR_P(callee) ||
         (DECL_NAME(callee) && id_equal(DECL_NAME(callee), "operator="));
}

void report(dump_flags_t kind, gimple *stmt, const std::string &message) {
  if (!remarks_wanted())
    return;
  std::string text = "rcopt: " + message;
  if (basic_block block = gimple_bb(stmt); block && bb_loop_depth(block) > 0)
    text += format(" (loop depth %d)", bb_loop_depth(block));
  const location_t original = gimple_location(stmt);
  const location_t where = user_location(original);
  if (held_remarks) {
    held_remarks->push_back({kind, where, text});
    return;
  }
  // Only a statement can give a record both a location and a profile count.
  gimple_set_location(stmt, where);
  dump_printf_loc(kind, stmt, "%s\n", text.c_str());
  gimple_set_location(stmt, original);
}

} // namespace

// Libraries that are found with -I are not system headers, so the path counts too.
bool in_library_header(location_t where) {
  const char *file = LOCATION_FILE(where);
  return !file || in_system_header_at(where) ||
         (IS_ABSOLUTE_PATH(file) && strstr(file, "/include/"));
}

location_t user_location(location_t where) {
  location_t best = expansion_point_location(LOCATION_LOCUS(where));
  for (tree scope = LOCATION_BLOCK(where); scope && TREE_CODE(scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT(scope))
    if (inlined_function_outer_scope_p(scope) &&
        (in_library_header(best) || is_implicit_call(scope, best)))
      best = expansion_point_location(LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(scope)));
  return best == UNKNOWN_LOCATION && cfun ? DECL_SOURCE_LOCATION(cfun->decl) : best;
}

bool remarks_wanted() {
  return dump_enabled_p() && !replaying;
}

void remark_optimized(gimple *stmt, const std::string &message) {
  report(MSG_OPTIMIZED_LOCATIONS, stmt, message);
}

void remark_missed(gimple *stmt, const std::string &message) {
  report(MSG_MISSED_OPTIMIZATION, stmt, message);
}

bool may_transform(gimple *stmt, const std::string &what) {
  if (!options().bisect)
    return true;
  if (changes_so_far >= *options().bisect)
    return false;
  changes_so_far++;
  if (!replaying)
    inform(user_location(gimple_location(stmt)), "rcopt: change %lu: %s", changes_so_far,
           what.c_str());
  return true;
}

void trial_log::record(const std::function<void()> &work) {
  m_changes_before = changes_so_far;
  auto *outer = std::exchange(held_remarks, &m_remarks);
  work();
  held_remarks = outer;
}

void trial_log::replay(const std::function<void()> &work) const {
  const unsigned long position = std::exchange(changes_so_far, m_changes_before);
  replaying = true;
  work();
  replaying = false;
  changes_so_far = position;
}

void trial_log::publish(bool committed) const {
  std::set<std::pair<location_t, std::string>> printed;
  for (const remark &held : m_remarks)
    if (committed != (held.kind == MSG_MISSED_OPTIMIZATION) &&
        printed.emplace(held.where, held.text).second)
      dump_printf_loc(held.kind, dump_user_location_t::from_location_t(held.where), "%s\n",
                      held.text.c_str());
}

} // namespace rcopt
