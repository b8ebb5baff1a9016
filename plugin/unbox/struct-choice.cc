// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/struct-choice.h"

#include "analysis/heat.h"
#include "analysis/number-structs.h"
#include "support/ranges.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

// With a smaller share of calls that make or read a number, most boxes hold something else.
constexpr double min_share_on_numbers = 0.22;

using call_filter = std::function<bool(gcall *)>;

std::vector<gcall *> those_of(std::vector<gcall *> all, const call_filter &wanted) {
  all.erase(std::remove_if(all.begin(), all.end(), std::not_fn(wanted)), all.end());
  return all;
}

std::vector<tree> variables_of(const std::vector<gcall *> &some) {
  std::vector<tree> variables;
  for (const gcall *call : some) {
    variables.push_back(variable_behind(gimple_call_lhs(call)));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
      variables.push_back(variable_behind(gimple_call_arg(call, i)));
  }
  return variables;
}

// Accepts SOME, and the calls that work on the same boxes.
call_filter connected_to(const std::vector<gcall *> &some) {
  return [known = std::unordered_set<gcall *>(some.begin(), some.end()),
          boxes = connected_structs(cfun, variables_of(some))](gcall *call) {
    const std::vector<tree> own = variables_of({call});
    return known.count(call) ||
           std::any_of(own.begin(), own.end(), [&](tree box) { return boxes.count(box); });
  };
}

// What else is done with a box that lies behind a pointer is not known.
bool is_on_memory(gcall *call) {
  return gimple_call_num_args(call) == 0 || !variable_behind(gimple_call_arg(call, 0));
}

int total_weight(const std::vector<gcall *> &some) {
  int total = 0;
  for (const gcall *call : some)
    total += weight_of(call);
  return total;
}

} // namespace

bool makes_number(gcall *call) {
  return any_operation(call, [](const model::box_operation *operation) {
    return operation->makes && !operation->makes->is_singleton;
  });
}

bool reads_number(gcall *call) {
  return any_operation(call, [](const model::box_operation *operation) {
    const std::optional<unsigned> first = operation->first_box();
    return first && operation->result && !operation->parameters[*first].kind->layout.empty();
  });
}

bool is_on_number(gcall *call) {
  return makes_number(call) || reads_number(call);
}

std::vector<gcall *> struct_box_calls() {
  std::vector<gcall *> chosen = those_of(calls(cfun), [](gcall *call) {
    const model::box_family *family = family_at(call);
    return family && family->is_struct();
  });
  if (!chosen.empty() && !is_called_repeatedly()) {
    const call_filter is_made_here = connected_to(those_of(chosen, makes_number));
    const auto gains = [&](gcall *call) {
      return weight_of(call) > 1 || (reads_number(call) && is_made_here(call));
    };
    chosen = those_of(chosen, connected_to(those_of(chosen, gains)));
  }
  const std::vector<gcall *> on_numbers = those_of(chosen, is_on_number);
  if (total_weight(on_numbers) < min_share_on_numbers * total_weight(chosen))
    return {};
  const call_filter may_be_number = connected_to(on_numbers);
  return those_of(chosen, [&](gcall *call) { return may_be_number(call) || is_on_memory(call); });
}

} // namespace rcopt::unbox
