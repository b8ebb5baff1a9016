// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/boundary.h"

#include "check/conventions.h"
#include "check/findings.h"
#include "check/memory.h"

namespace rcopt::check {
namespace {

using model::ownership_list;
using model::result_role;

bool is_lent_type(tree type) {
  return model::points_to_listed(ownership_list::callback_types, type);
}

// `(PyObject *self, ...)` or `(T *self, PyObject *args)`: another file may take its address.
bool has_callback_parameters(tree function) {
  tree first = DECL_ARGUMENTS(function);
  return model::is_listed(ownership_list::callback_parameters, first) &&
         (is_lent_type(TREE_TYPE(first)) ||
          model::is_listed(ownership_list::callback_parameters, DECL_CHAIN(first)));
}

bool is_in_field_of_receiver(const path &p, symbol_id object) {
  return std::any_of(p.facts.begin(), p.facts.end(), [&](const fact &known) {
    return known.is_cell() && !known.writer && known.result == value{object} &&
           p[known.left.base].operand == argument_operand(0);
  });
}

// Whether a flag, passed in or out, may tell the caller who owns the result of this path.
bool may_tell_caller(const path &p) {
  const auto is_written = [&](const fact &cell) {
    return cell.writer && is_parameter_cell(p, cell);
  };
  const auto is_tested_flag = [](const symbol &it) {
    return it.is_argument() && it.name && INTEGRAL_TYPE_P(TREE_TYPE(it.name)) &&
           !it.values.truth().is_everything();
  };
  return std::any_of(p.facts.begin(), p.facts.end(), is_written) ||
         std::any_of(p.symbols.begin(), p.symbols.end(), is_tested_flag);
}

// The function returns OBJECT and holds no reference to it.
void check_borrowed_result(path &p, symbol_id object) {
  const symbol &it = p[object];

  const bool is_certain = it.source != provenance::foreign;
  if (is_callback(cfun->decl) &&
      (is_certain || it.is_argument() || is_in_field_of_receiver(p, object)))
    p.report->returns_borrowed(it, p.last_place, proviso::no_stray_retain);
  else if (is_certain && (it.source == provenance::singleton || !may_tell_caller(p)))
    p.report->returns_borrowed(it, p.last_place, proviso::returns_owned_elsewhere);
}

// The operand that keeps OBJECT alive, directly or not.
int owning_operand(const path &p, symbol_id object) {
  // Objects may own each other in a ring.
  for (symbol_id steps = 0; steps < p.size() && p[object].owner != no_symbol; steps++)
    if (object = p[object].owner; p[object].operand >= 0)
      return p[object].operand;
  return no_operand;
}

result_role role_of_reference(const symbol &it) {
  if (it.floating != floating_state::no)
    return it.floating == floating_state::yes ? result_role::floating : result_role::instance;
  const bool is_sole = it.source == provenance::created && !it.shared && it.owner == no_symbol;
  return is_sole ? result_role::owned : result_role::shared;
}

// Describes GIVEN as the caller gets it. A reference that goes with it leaves the books.
product hand_over(path &p, value given) {
  const range values = p.range_of(given);
  if (p.resolved(given).is_constant())
    return {result_role::unknown, values};
  symbol &it = p[given.base];
  if (it.operand >= 0)
    return {given.number == 0 ? result_role::argument : result_role::interior, values, it.operand};
  if (given.number != 0 || it.escaped || it.dead || (it.spare > 0 && it.held <= it.spare)) {
    escape(p, given);
    return {result_role::unknown, values};
  }
  if (it.held > 0) {
    it.held--;
    it.shared |= it.held > 0;
    return {role_of_reference(it), values};
  }
  const int owner = it.shared ? no_operand : owning_operand(p, given.base);
  if (it.source == provenance::interior && owner != no_operand)
    return {result_role::interior, values, owner};
  if (it.source == provenance::borrowed)
    return owner == no_operand ? product{result_role::unowned, values}
                               : product{result_role::borrowed, values, owner};
  return {result_role::unknown, values};
}

product hand_over_result(path &p, tree returned) {
  const value given = evaluate(p, returned);
  use(p, given);
  if (p.resolved(given).is_whole_symbol() && POINTER_TYPE_P(TREE_TYPE(returned))) {
    const symbol &it = p[given.base];
    if (!it.escaped && it.held == 0 && it.spare == 0 && it.source != provenance::interior &&
        it.source != provenance::local)
      check_borrowed_result(p, given.base);
    if (it.held > it.spare && it.floating != floating_state::yes)
      p.report->witness(proviso::returns_owned_elsewhere);
  }
  return hand_over(p, given);
}

// `*out = item (list); release (list);` leaves the caller with a dead pointer.
void check_stores(path &p) {
  for (const fact &cell : p.facts)
    if (cell.writer && !variable_at(p, cell.left) && !p[cell.left.base].dead &&
        p.resolved(cell.result).is_whole_symbol()) {
      const symbol &it = p[cell.result.base];
      if (it.dead && it.source != provenance::foreign)
        p.report->dangling_store(it, cell.writer);
      else
        p.report->witness(proviso::dangles_always, cell.writer);
    }
}

void hand_over_writes(path &p, outcome &seen) {
  const std::vector<fact> facts = p.facts;
  for (const fact &cell : facts)
    if (cell.writer && is_parameter_cell(p, cell)) {
      // The caller repeats this store, and counts it then.
      if (cell.result.is_whole_symbol() && p[cell.result.base].spare > 0)
        p[cell.result.base].spare--;
      seen.writes[p[cell.left.base].operand / 2] = hand_over(p, cell.result);
    }
}

effect effect_on(const path &p, symbol_id operand) {
  const symbol &it = p[operand];
  effect seen = {it.values.truth(), it.used};
  seen.escapes = it.escaped;
  if (it.escaped)
    return seen;
  seen.sinks = it.was_sunk;
  seen.change = it.held - it.was_sunk;
  seen.gives = it.last_drop_was_gift;
  seen.keeper = it.shared ? no_operand : owning_operand(p, operand);
  seen.keeps = it.shared || it.owner != no_symbol;
  seen.stores = it.spare;
  return seen;
}

// A function that returns an object has reported no error, whatever it passed `error` on to.
void assume_no_error(outcome &seen) {
  unsigned index = 0;
  for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter;
       parameter = DECL_CHAIN(parameter), index++) {
    if (!is_error_parameter(TREE_TYPE(parameter)))
      continue;
    const int operand = argument_operand(index);
    seen.effects[operand] = seen.effects[pointee_of(operand)] = {};
    seen.writes[index] = product{result_role::unknown, range::zero()};
    seen.result.values = range::nonzero();
  }
}

// A reference to an operand that is handed back is no surplus, though the summary counts it.
void excuse_returned_operand(path &p, const std::optional<product> &given) {
  if (given && given->role == result_role::argument)
    p[*p.operand(given->operand)].spare++;
}

} // namespace

bool is_callback(tree function) {
  if (!is_lent_type(TREE_TYPE(TREE_TYPE(function))))
    return false;
  return cgraph_node::get(function)->address_taken ||
         (TREE_PUBLIC(function) && has_callback_parameters(function));
}

path enter_function(findings &report) {
  path p;
  p.report = &report;
  p.last_place = DECL_SOURCE_LOCATION(cfun->decl);
  unsigned index = 0;
  for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
    const value given = p.fresh();
    p[given.base].operand = argument_operand(index++);
    // The receiver's own methods may manage its count by hand.
    if (index > 1 && is_callback(cfun->decl) && is_lent_type(TREE_TYPE(parameter))) {
      p[given.base].source = provenance::borrowed;
      p[given.base].shared = true;
    }
    if (!is_gimple_reg(parameter))
      assign(p, parameter, given);
    else if (tree name = ssa_default_def(cfun, parameter))
      p.bind(name, given);
  }
  return p;
}

outcome leave_function(path &p, const greturn *exit) {
  outcome seen(list_length(DECL_ARGUMENTS(cfun->decl)));
  if (tree returned = gimple_return_retval(exit))
    seen.result = hand_over_result(p, returned);
  check_stores(p);
  hand_over_writes(p, seen);
  for (symbol_id id = 0; id < p.size(); id++)
    if (p[id].operand >= 0)
      seen.effects[p[id].operand] = effect_on(p, id);

  excuse_returned_operand(p, seen.result);
  for (const std::optional<product> &written : seen.writes)
    excuse_returned_operand(p, written);
  for (symbol_id id = 0; id < p.size(); id++) {
    settle(p, id, p.last_place);
    // The callers are not blamed again for what was found here.
    if (p[id].operand >= 0 && p[id].escaped)
      seen.effects[p[id].operand] = effect_on(p, id);
  }
  if (seen.result.is_reference())
    assume_no_error(seen);
  return seen;
}

} // namespace rcopt::check
