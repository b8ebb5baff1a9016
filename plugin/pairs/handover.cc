// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/handover.h"

#include "analysis/identity.h"
#include "analysis/private-slots.h"
#include "analysis/summaries.h"
#include "support/ranges.h"

namespace rcopt {
namespace {

// How many statements are searched on each side of the call.
constexpr size_t max_distance = 64;

// The statements in front of CALL that a retain may sink past, nearest first, and the barrier
// that ends them.
std::vector<gimple *> statements_before(gcall *call) {
  std::vector<gimple *> window;
  gimple_stmt_iterator at = gsi_for_stmt(call);
  for (gsi_prev_nondebug(&at); !gsi_end_p(at) && window.size() < max_distance;
       gsi_prev_nondebug(&at)) {
    window.push_back(gsi_stmt(at));
    if (is_barrier(gsi_stmt(at)) || stmt_could_throw_p(cfun, gsi_stmt(at)))
      break;
  }
  return window;
}

// The statements that run next, if CALL returns.
std::vector<gimple *> statements_after(gcall *call) {
  gimple_stmt_iterator at = gsi_for_stmt(call);
  gsi_next_nondebug(&at);
  if (stmt_ends_bb_p(call)) {
    edge path = find_fallthru_edge(gimple_bb(call)->succs);
    if (!path || !single_pred_p(path->dest))
      return {};
    at = gsi_start_nondebug_after_labels_bb(path->dest);
  }
  std::vector<gimple *> window;
  for (; !gsi_end_p(at) && window.size() < max_distance; gsi_next_nondebug(&at))
    window.push_back(gsi_stmt(at));
  return window;
}

// Where the memory reference REF lies in the variable whose address is ARGUMENT.
std::optional<HOST_WIDE_INT> position_in(tree ref, tree argument) {
  poly_int64 offset;
  if (TREE_CODE(argument) != ADDR_EXPR || !VAR_P(TREE_OPERAND(argument, 0)) ||
      get_addr_base_and_unit_offset(ref, &offset) != TREE_OPERAND(argument, 0))
    return std::nullopt;
  return offset.to_constant();
}

// The slot of the variable at ARGUMENT that holds VALUE at the end of WINDOW.
std::optional<HOST_WIDE_INT> slot_holding(tree value, tree argument,
                                          const std::vector<gimple *> &window) {
  for (auto store = window.begin(); store != window.end(); ++store) {
    if (!gimple_assign_single_p(*store) || gimple_assign_rhs1(*store) != value)
      continue;
    tree place = gimple_assign_lhs(*store);
    const auto overwrites = [&](gimple *later) { return stmt_may_clobber_ref_p(later, place); };
    if (position_in(place, argument) && std::none_of(window.begin(), store, overwrites))
      return position_in(place, argument);
  }
  return std::nullopt;
}

// Whether the struct ARGUMENT is the copy that the retain at POSITION in WINDOW returned. Marking
// puts that assignment just in front of the retain.
bool is_copy_of_struct(tree argument, const std::vector<gimple *> &window, size_t position) {
  gimple *copy = position + 1 < window.size() ? window[position + 1] : nullptr;
  if (!copy || !VAR_P(argument) || !gimple_assign_single_p(copy) ||
      gimple_assign_lhs(copy) != argument)
    return false;
  const auto overwrites = [&](gimple *later) { return stmt_may_clobber_ref_p(later, argument); };
  return operand_equal_p(gimple_assign_rhs1(copy), as_marker(window[position])->aggregate, 0) &&
         std::none_of(window.begin(), window.begin() + position, overwrites);
}

// A retain that may notify the program must keep its place among the accesses to memory. One that
// may be the first must come before any call, whose own pair would take the count back to zero.
bool can_sink(gcall *retain, const std::vector<gimple *> &between) {
  const auto is_in_the_way = [retain](gimple *stmt) {
    if (is_barrier(retain))
      return gimple_vuse(stmt) || is_gimple_call(stmt);
    return needs_guard(retain) && is_gimple_call(stmt) && !as_marker(stmt);
  };
  return !gimple_call_lhs(retain) && std::none_of(between.begin(), between.end(), is_in_the_way);
}

std::optional<handover> match_argument(gcall *call, const std::vector<gimple *> &window,
                                       size_t position) {
  const std::optional<marker> retain = as_marker(window[position]);
  const std::vector<gimple *> between(window.begin(), window.begin() + position);
  if (!retain || !retain->what->is_retain() || !can_sink(as_a<gcall *>(window[position]), between))
    return std::nullopt;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree argument = gimple_call_arg(call, i);
    const handover direct = {i, std::nullopt, as_a<gcall *>(window[position])};
    if (retain->aggregate ? is_copy_of_struct(argument, window, position)
                          : argument == retain->value)
      return direct;
    if (const auto slot = slot_holding(retain->value, argument, window))
      return handover{i, slot, direct.retain};
  }
  return std::nullopt;
}

bool is_reread(tree value, gcall *call, const handover &given) {
  const gassign *load = defining_assignment(value);
  return load && gimple_assign_load_p(load) &&
         position_in(gimple_assign_rhs1(load), gimple_call_arg(call, given.argument)) == given.slot;
}

// Moves from WAITING to FOUND the handover that the release STMT ends, if there is one.
bool match_release(gcall *call, gimple *stmt, const std::unordered_set<tree> &rereads,
                   std::vector<handover> &waiting, std::vector<handover> &found) {
  const marker release = *as_marker(stmt);
  if (release.what->operation != model::count_operation::release || stmt_could_throw_p(cfun, stmt))
    return false;
  for (auto given = waiting.begin(); given != waiting.end(); ++given) {
    const marker retain = *as_marker(given->retain);
    given->release_rereads = rereads.count(release.value) && is_reread(release.value, call, *given);
    if (release.what->family == retain.what->family && release.offset == retain.offset &&
        (release.value == retain.value || given->release_rereads)) {
      given->release = as_a<gcall *>(stmt);
      found.push_back(*given);
      waiting.erase(given);
      return true;
    }
  }
  return false;
}

// Adds to FOUND those of WAITING whose releases come before the caller touches other memory. In
// `use (tmp)->field` the temporary may be all that keeps the field alive.
void match_releases(gcall *call, std::vector<handover> waiting, std::vector<handover> &found) {
  std::unordered_set<tree> rereads;
  tree result = gimple_call_lhs(call);
  if (result && TREE_CODE(result) != SSA_NAME && !gimple_call_return_slot_opt_p(call))
    return;
  for (gimple *stmt : statements_after(call)) {
    tree target = gimple_get_lhs(stmt);
    const auto is_read_by = [&](const handover &given) { return is_reread(target, call, given); };
    if (as_marker(stmt)) {
      if (!match_release(call, stmt, rereads, waiting, found))
        return;
    } else if (target && std::any_of(waiting.begin(), waiting.end(), is_read_by))
      rereads.insert(target);
    else if (!is_gimple_assign(stmt) || (gimple_vuse(stmt) && !gimple_clobber_p(stmt)))
      return;
  }
}

// A release of VALUE, or of a PHI that it enters.
std::optional<marker> release_of(tree value) {
  std::vector<tree> names = {value};
  for (size_t i = 0; i < names.size() && i < max_distance; i++)
    for (gimple *user : users(names[i])) {
      const std::optional<marker> operation = as_marker(user);
      if (operation && !operation->what->is_retain())
        return operation;
      if (is_a<gphi *>(user) && !std::count(names.begin(), names.end(), gimple_phi_result(user)))
        names.push_back(gimple_phi_result(user));
    }
  return std::nullopt;
}

} // namespace

std::optional<owned_result> find_owned_result(gcall *call) {
  tree result = gimple_call_lhs(call);
  if (result && TREE_CODE(result) == SSA_NAME) {
    const std::optional<marker> release = release_of(result);
    return release ? std::optional(owned_result{std::nullopt, *release}) : std::nullopt;
  }
  if (!result || !gimple_call_return_slot_opt_p(call) || !model::is_handle_type(TREE_TYPE(result)))
    return std::nullopt;
  const std::optional<slot> whole = private_slot_at(result, TREE_TYPE(result));
  for (gimple *stmt : statements_after(call)) {
    if (!whole || gimple_vdef(stmt))
      break;
    tree value = gimple_assign_load_p(stmt) ? gimple_assign_lhs(stmt) : NULL_TREE;
    const auto part =
        value ? private_slot_at(gimple_assign_rhs1(stmt), TREE_TYPE(value)) : std::nullopt;
    if (part && part->base == whole->base && part->offset >= whole->offset &&
        part->offset < whole->offset + whole->size())
      if (const std::optional<marker> release = release_of(value))
        return owned_result{part->offset - whole->offset, *release};
  }
  return std::nullopt;
}

std::vector<handover> find_handovers(gcall *call) {
  std::vector<handover> found, in_handles;
  std::set<std::pair<unsigned, std::optional<HOST_WIDE_INT>>> places;
  const std::vector<gimple *> window = statements_before(call);
  for (size_t position = 0; position < window.size(); position++)
    if (const std::optional<handover> given = match_argument(call, window, position);
        given && places.emplace(given->argument, given->slot).second)
      (given->slot ? in_handles : found).push_back(*given);
  match_releases(call, in_handles, found);
  return found;
}

} // namespace rcopt
