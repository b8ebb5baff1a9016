// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/ledger.h"

#include "check/findings.h"

namespace rcopt::check {
namespace {

// A count that grows past this is being changed by a loop whose trips are not known.
constexpr int max_references = 4;

// The symbol of OBJECT, if its references are being counted.
symbol *counted(path &p, value object) {
  if (!p.resolved(object).is_whole_symbol())
    return nullptr;
  symbol &it = p[object.base];
  const bool has_count = it.source != provenance::interior && it.source != provenance::local;
  return has_count && !it.escaped ? &it : nullptr;
}

// The count at which the function certainly has no reference left.
int floor_of(const symbol &it) {
  return it.source == provenance::foreign ? -1 : 0;
}

void drop_from_owner(path &p, symbol_id item);

void die_if_unheld(path &p, symbol_id id) {
  symbol &it = p[id];
  if (it.dead || it.escaped || it.shared || it.owner != no_symbol || it.held > floor_of(it))
    return;
  it.dead = true;
  it.dropped = p.current;
  for (symbol_id item = 0; item < p.size(); item++)
    if (p[item].owner == id) {
      p[item].shared |= it.shares_items;
      drop_from_owner(p, item);
    }
}

void drop_from_owner(path &p, symbol_id item) {
  p[item].owner = no_symbol;
  die_if_unheld(p, item);
}

void change_count(path &p, symbol_id id, int step) {
  symbol &it = p[id];
  it.held += step;
  if (it.retained && step < 0 && it.held <= (it.source == provenance::created)) {
    p.report->witness(proviso::balanced_elsewhere, it.retained);
    it.retained = nullptr;
    it.used_since_retain = false;
  }
  if (std::abs(it.held) > max_references)
    untrack(p, id);
}

// Whether both statements are calls with the same second argument.
bool name_same_key(const gimple *first, const gimple *second) {
  const auto has_key = [](const gimple *stmt) {
    return stmt && is_gimple_call(stmt) && gimple_call_num_args(stmt) > 1;
  };
  return has_key(first) && has_key(second) &&
         operand_equal_p(gimple_call_arg(first, 1), gimple_call_arg(second, 1));
}

bool have_same_callee(const gimple *first, const gimple *second) {
  return first && is_gimple_call(first) && is_gimple_call(second) &&
         gimple_call_fndecl(first) == gimple_call_fndecl(second);
}

void change_item(path &p, symbol_id item, container_change change) {
  const gimple *linked = p[item].linked;
  if (change == container_change::remove_all ||
      (change == container_change::remove_item && linked != p.current &&
       name_same_key(linked, p.current)))
    drop_from_owner(p, item);
  // Filling one place of a new tuple does not disturb those that were filled the same way.
  else if (change == container_change::overwrite && !have_same_callee(linked, p.current))
    untrack(p, item);
}

// Whether the callers of the current function are all checked against its summary.
bool callers_are_known() {
  return !TREE_PUBLIC(cfun->decl) && !cgraph_node::get(cfun->decl)->address_taken;
}

// A retain of a foreign object may be meant to last, as in `void hold (T *p) { ref (p); }`.
void settle_surplus(path &p, const symbol &it, location_t lost) {
  if (it.source == provenance::created || it.used_since_retain ||
      (it.source == provenance::borrowed && it.name))
    return p.report->leak(it, lost);
  if (it.source == provenance::foreign)
    p.report->leak(it, lost, proviso::balanced_elsewhere);
  // `retain (get (list, i)); steal (get (list, i))` names one object twice.
  if (!it.name)
    p.report->witness(proviso::no_stray_retain);
}

} // namespace

void use(path &p, value pointer) {
  if (p.resolved(pointer).is_constant())
    return;
  symbol &it = p[pointer.base];
  it.used = true;
  it.used_since_retain = it.retained != nullptr;
  if (it.dead) {
    p.report->use_after_release(it, p.last_place);
    it.dead = false;
    untrack(p, pointer.base);
  }
}

void retain(path &p, value object) {
  use(p, object);
  if (symbol *it = counted(p, object)) {
    it->retained = p.current;
    it->used_since_retain = false;
    change_count(p, object.base, 1);
  }
}

void ref_sink(path &p, value object) {
  symbol *it = counted(p, object);
  if (!it)
    return;
  const floating_state before = std::exchange(it->floating, floating_state::no);
  it->was_sunk = true;
  it->spare += before == floating_state::maybe;
  if (before != floating_state::yes)
    retain(p, object);
}

void release(path &p, value object) {
  symbol *it = counted(p, object);
  if (!it)
    return;
  // A borrowed item is the function's to release if it then overwrites the container's pointer.
  const bool may_be_repaid = it->source == provenance::borrowed && it->held == 0 && !it->dead;
  if (it->held <= floor_of(*it) && !may_be_repaid) {
    // A struct may hold one reference to hand on, and another of its own.
    if (it->source != provenance::foreign || it->is_argument() || !it->last_drop_was_gift)
      p.report->over_release(*it, p.current);
    it->dead = false;
    return untrack(p, object.base);
  }
  it->dropped = p.current;
  it->last_drop_was_gift = false;
  change_count(p, object.base, -1);
  die_if_unheld(p, object.base);
}

void give(path &p, value object) {
  if (symbol *it = counted(p, object)) {
    it->dropped = p.current;
    it->last_drop_was_gift = true;
    change_count(p, object.base, -1);
  }
}

void tie(path &p, value item, value owner) {
  symbol &it = p[item.base];
  if (it.owner != no_symbol || !owner.is_whole_symbol() || owner == item ||
      p[owner.base].source == provenance::local)
    it.shared = true;
  else {
    it.owner = owner.base;
    it.linked = p.current;
    if (it.source == provenance::interior && p[owner.base].dead) {
      it.dead = true;
      it.dropped = p[owner.base].dropped;
    }
  }
}

void keep(path &p, value object, value keeper) {
  symbol *it = counted(p, object);
  if (!it)
    return;
  // The keeper may have sunk it, and then the function has nothing to release.
  if (it->floating == floating_state::yes) {
    it->floating = floating_state::no;
    it->spare++;
  }
  tie(p, object, keeper);
}

void untrack(path &p, symbol_id object) {
  symbol &it = p[object];
  if (it.dead)
    return;
  it.escaped = true;
  it.held = it.spare = 0;
  it.owner = no_symbol;
}

void change_container(path &p, value container, container_change change) {
  if (change == container_change::none || !container.is_whole_symbol())
    return;
  if (change == container_change::take_items) {
    change_container(p, container, container_change::share_items);
    return change_container(p, container, container_change::overwrite);
  }
  p[container.base].shares_items |= change == container_change::share_items;
  for (symbol_id item = 0; item < p.size(); item++)
    if (p[item].owner == container.base) {
      if (p[item].is_item_array)
        change_container(p, {item}, change);
      else
        change_item(p, item, change);
    }
}

void settle(path &p, symbol_id object, location_t lost) {
  const symbol *it = counted(p, {object});
  if (!it)
    return;
  const bool has_surplus = it->held > it->spare && !(it->operand >= 0 && callers_are_known());
  const bool has_debt = it->held < 0 && it->source != provenance::foreign;
  if (has_surplus)
    settle_surplus(p, *it, lost);
  else if (has_debt)
    p.report->over_release(*it, it->dropped, proviso::no_stray_retain);
  else if (it->retained)
    p.report->witness(proviso::balanced_elsewhere, it->retained);
  if (has_debt || (has_surplus && (it->used_since_retain || it->source == provenance::borrowed)))
    untrack(p, object);
}

} // namespace rcopt::check
