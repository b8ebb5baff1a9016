// SPDX-License-Identifier: GPL-3.0-or-later
// When a virtual object must become a real one.
#include "unbox/interpreter.h"

#include "support/names.h"
#include "unbox/context.h"
#include "unbox/evaluate.h"

namespace rcopt::unbox {
namespace {

bool can_fail(const object &box) {
  return !box.is_released() && !(box.kind && (box.kind->is_singleton || box.kind->address)) &&
         box.origin->failure() != model::on_exhaustion::aborts;
}

std::vector<tree> live_names(walk &here, int position, gimple *place) {
  std::vector<tree> names;
  for (const auto &[number, content] : here.known.values.names)
    if (content.object == position && here.search.facts.live.is_live_at(ssa_name(number), place))
      names.push_back(ssa_name(number));
  return names;
}

// An operation can run out of memory itself, so it can report that an operand did.
std::optional<transfer> as_failed_operation(walk &here, gimple *place, const object &box) {
  auto *call = dyn_cast<gcall *>(place);
  const model::box_family *family = call ? family_at(call) : nullptr;
  tree result = family ? gimple_call_lhs(call) : NULL_TREE;
  if (!result || family != box.origin->family || !family->failure_result)
    return std::nullopt;
  tree type = TREE_TYPE(result);
  state failed = here.known;
  failed.resting = true;
  failed.values.set(
      result, {fold_convert(type, ssize_int(POINTER_TYPE_P(type) ? 0 : *family->failure_result))});
  return here.search.follow(here.number, find_fallthru_edge(gimple_bb(call)->succs), failed, false);
}

// The handler expects the boxes that existed at its test. Those that have died since stand in as
// freed objects, so that it does not release them again.
transfer to_handler(walk &here, gimple *place, const failure_route &route) {
  function_facts &facts = here.search.facts;
  state failed = here.known;
  failed.resting = true;
  for (const web &group : facts.webs.webs())
    for (tree name : group.names)
      if (facts.live.is_live_on(name, route.path) && !facts.live.is_live_at(name, place)) {
        failed.values.set(name, value::address(failed.objects.size()));
        failed.objects.push_back({group.sites[0], here.search.fates.add_node(), true});
      }
  if (route.tested)
    failed.values.set(route.tested, {build_zero_cst(TREE_TYPE(route.tested))});
  return here.search.follow(here.number, route.path, failed, false);
}

void set_deadline(walk &here, gimple *stmt, const object &box) {
  if (!here.search.learnt.deadlines.emplace(stmt, box.origin->web).second)
    here.search.blame(box.origin->web, "there is no point at which it could be allocated later",
                      stmt);
}

void route_failure(walk &here, gimple *place, int position, boxing &result) {
  const object &box = here.known.objects[position];
  const failure_route route =
      here.search.facts.router.route(place, box.origin->web, live_names(here, position, place));
  if (route.choice == way::onward || result.failure ||
      (result.failure = as_failed_operation(here, place, box)))
    return;
  if (route.choice == way::handler) {
    result.failure = to_handler(here, place, route);
    if (route.stmt)
      result.region = get_eh_region_from_lp_number(lookup_stmt_eh_lp(route.stmt));
  } else if (route.choice == way::earlier) {
    // Allocated together, none of them is left behind when another fails.
    for (const object &other : here.known.objects)
      if (can_fail(other) && other.origin->web != box.origin->web)
        here.search.learnt.deadlines.emplace(route.stmt, other.origin->web);
    set_deadline(here, route.stmt, box);
  } else
    here.search.blame(box.origin->web,
                      "if allocating it later failed, that could not be handled as the source "
                      "handles it; test it for failure just before it escapes",
                      place);
}

} // namespace

void walk::allocate(step &at, std::set<int> chosen) {
  if (chosen.empty())
    return;
  const bool follows_failed_guard = !this->result.shortcuts.empty();
  boxing &result = at.before.emplace(boxing{known.objects, known.connected(chosen), {}});
  for (const int position : result.chosen) {
    const object &box = known.objects[position];
    if (box.stale_since)
      set_deadline(*this, box.stale_since, box);
    else if (can_fail(box))
      route_failure(*this, at.stmt, position, result);
    if (!box.gone && !follows_failed_guard)
      search.fates.add_boxing(box.node, number, at.stmt);
  }
  for (const auto &[version, content] : std::map(known.values.names))
    if (result.chosen.count(content.object)) {
      result.names.emplace_back(ssa_name(version), content);
      known.values.names.erase(version);
    }
  for (const int position : result.chosen)
    known.objects[position].destroy();
  search.charge(3 * result.chosen.size());
}

void walk::note_library_use(const model::box_family &family) {
  for (object &box : known.objects)
    if (box.kind && box.kind->family == &family && family.context &&
        family.context->needed_by_operations)
      box.stale_since = nullptr;
}

void walk::keep(step &at, std::set<int> also) {
  for_each_address(at.stmt, known.values, [&](const value &used) {
    also.insert(used.object);
    if (const model::box_kind *kind = known.objects[used.object].kind;
        kind && is_library_call(at.stmt, *kind->family))
      note_library_use(*kind->family);
  });
  for (size_t position = 0; position < known.objects.size(); position++)
    if (const object &box = known.objects[position];
        !box.is_released() && search.learnt.deadlines.count({at.stmt, box.origin->web}))
      also.insert(position);
  allocate(at, also);
  for (object &box : known.objects) {
    if (!box.kind || box.kind->is_singleton)
      continue;
    if (box.kind->shared && !box.is_released() && !box.lent &&
        may_read_shared_count(at.stmt, *box.kind->family)) {
      box.lent = create_tmp_reg(ptr_type_node, "lent");
      at.lends.push_back(box);
    }
    if (!box.stale_since && may_change_context(at.stmt, *box.kind->family))
      box.stale_since = at.stmt;
  }
}

} // namespace rcopt::unbox
