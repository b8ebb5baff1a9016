// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/contract.h"

namespace rcopt::check {
namespace {

using model::result_role;

constexpr size_t max_outcomes = 8;

// Whether the two leave the same references. Whatever is done to a null pointer is the same.
bool agree(const effect &a, const effect &b) {
  const auto balance = [](const effect &it) {
    return std::tuple(it.sinks, it.change, it.stores, it.becomes, it.escapes);
  };
  return a.needs.is_zero() || b.needs.is_zero() || balance(a) == balance(b);
}

effect join(const effect &a, const effect &b) {
  effect both = a.needs.is_zero() ? b : a;
  both.needs = a.needs.hull(b.needs);
  if (a.needs.is_zero() || b.needs.is_zero())
    return both;
  if (!agree(a, b)) {
    both = effect{both.needs};
    both.escapes = true;
  }
  both.uses = a.uses || b.uses;
  both.gives = a.gives || b.gives;
  both.keeps = a.keeps || b.keeps;
  both.keeper = a.keeps && b.keeps && a.keeper == b.keeper ? a.keeper : no_operand;
  return both;
}

bool is_null(const product &it) {
  return it.role == result_role::unknown && it.values.is_zero();
}

std::optional<product> join(const product &a, const product &b) {
  product both = is_null(a) ? b : a;
  both.values = a.values.hull(b.values);
  // A result that is an argument cannot be null apart from it.
  if (is_null(a) != is_null(b))
    return both.role == result_role::argument ? std::nullopt : std::optional(both);
  if (a.role == b.role && a.operand == b.operand)
    return both;
  const auto is_plain_reference = [](const product &it) {
    return it.role == result_role::owned || it.role == result_role::shared;
  };
  both.role = result_role::shared;
  return is_plain_reference(a) && is_plain_reference(b) ? std::optional(both) : std::nullopt;
}

// Makes IT, a product of WHOLE, something that names no argument.
void detach(outcome &whole, product &it) {
  if (it.role != result_role::argument)
    return;
  effect &source = whole.effects[it.operand];
  if (source.change > 0 && !source.sinks) {
    // `retain (p); return p;` is a new reference that keeps p alive.
    source.change--;
    source.keeps = true;
    source.keeper = no_operand;
    it = {result_role::shared, it.values};
  } else {
    source = effect{source.needs, source.uses};
    source.escapes = true;
    it = {result_role::unknown, it.values};
  }
}

product join_within(outcome &first, product a, outcome &second, product b) {
  if (!join(a, b)) {
    detach(first, a);
    detach(second, b);
  }
  return join(a, b).value_or(product{result_role::unknown, a.values.hull(b.values)});
}

outcome join(outcome a, outcome b) {
  const bool same_results = a.result.values == b.result.values;
  a.result = join_within(a, a.result, b, b.result);
  for (size_t index = 0; index < a.writes.size(); index++) {
    const int argument = argument_operand(index);
    if (b.effects[argument].needs.is_zero() || (!a.writes[index] && !b.writes[index]))
      continue;
    if (a.effects[argument].needs.is_zero()) {
      a.writes[index] = b.writes[index];
      continue;
    }
    const product unchanged = {result_role::argument, {}, pointee_of(argument)};
    a.writes[index] =
        join_within(a, a.writes[index].value_or(unchanged), b, b.writes[index].value_or(unchanged));
    // The result may have told the caller whether there is a reference to release.
    if (!same_results && a.writes[index]->is_reference() && a.writes[index]->values.contains(0))
      a.writes[index] = product();
  }
  for (size_t operand = 0; operand < a.effects.size(); operand++) {
    const int argument = operand - is_pointee(operand);
    if (is_pointee(operand) && b.effects[argument].needs.is_zero())
      continue;
    a.effects[operand] = join(a.effects[operand], b.effects[operand]);
  }
  return a;
}

template <class Test> bool all_operands(const outcome &a, const outcome &b, Test test) {
  return std::equal(a.effects.begin(), a.effects.end(), b.effects.begin(), test);
}

bool look_alike(const outcome &a, const outcome &b) {
  const auto may_both_apply = [](const effect &x, const effect &y) {
    return x.needs.overlaps(y.needs);
  };
  const auto may_be_equal = [](const std::optional<product> &x, const std::optional<product> &y) {
    return !x || !y || x->values.overlaps(y->values);
  };
  return a.result.values.overlaps(b.result.values) && all_operands(a, b, may_both_apply) &&
         std::equal(a.writes.begin(), a.writes.end(), b.writes.begin(), may_be_equal);
}

// Whether joining the two loses nothing.
bool are_redundant(const outcome &a, const outcome &b) {
  const auto same_needs = [](const effect &x, const effect &y) { return x.needs == y.needs; };
  // Success and failure stay apart, as an outcome yet to come may match only one of them.
  const bool results_go_together = a.result.is_reference() || b.result.is_reference() ||
                                   (a.result.values.low > 0 && b.result.values.low > 0) ||
                                   (a.result.values.high < 0 && b.result.values.high < 0);
  return a.writes == b.writes && all_operands(a, b, agree) &&
         (a.result == b.result ||
          (results_go_together && all_operands(a, b, same_needs) && join(a.result, b.result)));
}

} // namespace

bool effect::is_nothing() const {
  return needs.is_everything() && !uses && !sinks && change == 0 && !keeps && stores == 0 &&
         !escapes;
}

bool product::is_reference() const {
  return role == result_role::owned || role == result_role::shared || role == result_role::member ||
         role == result_role::floating || role == result_role::instance;
}

void contract::add(outcome added) {
  const auto partner = std::find_if(outcomes.begin(), outcomes.end(), [&](const outcome &other) {
    return outcomes.size() >= max_outcomes || look_alike(other, added) ||
           are_redundant(other, added);
  });
  if (partner == outcomes.end())
    return outcomes.push_back(std::move(added));
  outcome both = join(*partner, std::move(added));
  outcomes.erase(partner);
  add(std::move(both));
}

contract contract::ignoring_result() const {
  contract blind = *this;
  blind.outcomes.clear();
  for (outcome each : outcomes) {
    if (!each.result.is_reference())
      each.result = {};
    each.result.values = {};
    blind.add(std::move(each));
  }
  return blind;
}

} // namespace rcopt::check
