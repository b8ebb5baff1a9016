// SPDX-License-Identifier: GPL-3.0-or-later
// Which modelled operations can stand in for a call, given the kinds of its arguments.
#include "unbox/interpreter.h"

namespace rcopt::unbox {
namespace {

using model::box_effect;
using model::box_operation;

// Roughly the statements of one operation, and of one way to read an existing box.
constexpr int shortcut_cost = 4;
constexpr int reading_cost = 4;

struct match {
  application choice;
  std::vector<const model::box_kind *> virtual_kinds = {};

  bool has_virtual_operand() const {
    return std::any_of(virtual_kinds.begin(), virtual_kinds.end(), [](auto *kind) { return kind; });
  }
};

// Whether OPERATION does more with its parameter POSITION than read it.
bool is_changed(const box_operation &operation, unsigned position) {
  return operation.updates == position || operation.returns == position ||
         (operation.effect != box_effect::none && operation.first_box() == position);
}

bool add_argument(walk &here, tree argument, const model::box_parameter &parameter, match &found) {
  const value content = here.known.values[argument];
  const object *box = here.object_of(argument);
  if (box ? content.offset != 0 || !box->kind || box->kind != parameter.kind ||
                (box->lent && is_changed(*found.choice.operation, found.virtual_kinds.size()))
          : parameter.kind && (content.is_constant() || parameter.kind->readings.empty() ||
                               is_changed(*found.choice.operation, found.virtual_kinds.size())))
    return false;
  if (box && found.choice.extras.empty())
    found.choice.extras = {{"count", build_int_cst(integer_type_node, box->count)},
                           {"floating", constant_boolean_node(box->floating, boolean_type_node)}};
  found.choice.arguments.push_back(box ? box->payload : content.scalar ? content.scalar : argument);
  found.choice.inspected.push_back(parameter.kind && !box);
  found.virtual_kinds.push_back(box ? box->kind : nullptr);
  return true;
}

std::optional<match> try_match(walk &here, gcall *call, const box_operation &operation) {
  match found = {{&operation}};
  for (unsigned i = 0; i < operation.parameters.size(); i++)
    if (!add_argument(here, gimple_call_arg(call, i), operation.parameters[i], found))
      return std::nullopt;
  return found;
}

// With no virtual operand, only a virtual result or a loop makes the extra code worth having.
bool is_worthwhile(walk &here, gcall *call, const match &found) {
  if (found.has_virtual_operand())
    return true;
  if (here.known.resting)
    return false;
  if (const site *source = here.search.facts.webs.site_at(call);
      source || found.choice.operation->makes)
    return here.may_unbox(source);
  if (!found.choice.operation->first_box())
    return judge(found.choice) == verdict::always;
  return bb_loop_depth(gimple_bb(call)) > 0;
}

void apply_effect(box_effect effect, object &box) {
  if (effect == box_effect::retain || (effect == box_effect::sink && !box.floating))
    box.count++;
  if (effect == box_effect::sink || effect == box_effect::adopt)
    box.floating = false;
  if (effect == box_effect::release)
    box.release();
  if (effect == box_effect::free)
    box.destroy();
}

// Makes NEXT hold the box that OPERATION makes, and returns its register.
tree make_box(walk &here, gcall *call, const box_operation &operation, state &next) {
  const site *source = here.search.facts.webs.site_at(call);
  if (!operation.makes || !(operation.updates || here.may_unbox(source)))
    return NULL_TREE;
  object &box = operation.updates
                    ? next.objects[next.values[gimple_call_arg(call, *operation.updates)].object]
                    : here.create(*source, next);
  if (!operation.updates) {
    box.count = operation.family->initial_count;
    box.floating = !operation.family->adopt.empty();
  }
  box.kind = operation.makes;
  return box.payload = create_tmp_reg(type_of(box.kind->payload), "unboxed");
}

void add_shortcut(walk &here, gcall *call, const match &found) {
  const box_operation &operation = *found.choice.operation;
  state next = here.known;
  tree payload = make_box(here, call, operation, next);
  tree result = gimple_call_lhs(call);
  if (operation.returns)
    next.values.set(result, next.values[gimple_call_arg(call, *operation.returns)]);
  if (operation.effect != box_effect::none)
    apply_effect(operation.effect,
                 next.objects[next.values[gimple_call_arg(call, *operation.first_box())].object]);
  if (tree constant = result ? constant_result(found.choice, TREE_TYPE(result)) : NULL_TREE)
    next.values.set(result, {constant});
  here.note_deaths(here.known.objects, next.objects, here.number);
  edge onward = find_fallthru_edge(gimple_bb(call)->succs);
  here.result.shortcuts.push_back({found.choice, payload, found.virtual_kinds,
                                   here.search.follow(here.number, onward, next, true)});
  here.search.charge(shortcut_cost);
  for (unsigned i = 0; i < operation.parameters.size(); i++)
    if (found.choice.inspected[i])
      here.search.charge(reading_cost * operation.parameters[i].kind->readings.size());
}

} // namespace

// When a guard fails, every box of the library is allocated and the original code takes over. If
// only the operands were, each operation would double the number of states.
bool interpret_operation(walk &here, gcall *call, step &at) {
  const model::box_family *family = family_at(call);
  std::set<int> of_family;
  for (size_t i = 0; i < here.known.objects.size(); i++)
    if (const object &box = here.known.objects[i];
        box.kind && box.kind->family == family && !box.is_released())
      of_family.insert(i);
  if (operations_at(call).front()->first_box() || here.search.facts.webs.site_at(call))
    here.note_library_use(*family);
  bool has_operand = false, has_result = false, follows_guard = false;
  for (const box_operation *operation : operations_at(call)) {
    const std::optional<match> found = try_match(here, call, *operation);
    const bool applies =
        found && (operation->otherwise ? follows_guard : is_worthwhile(here, call, *found));
    const verdict holds = applies ? judge(found->choice) : verdict::never;
    follows_guard = applies;
    if (holds == verdict::never)
      continue;
    add_shortcut(here, call, *found);
    if (holds == verdict::always)
      return false;
    has_operand |= found->has_virtual_operand();
    has_result |= operation->makes != nullptr;
  }
  here.keep(at, has_operand ? of_family : std::set<int>());
  here.known.resting |= has_operand || has_result;
  return true;
}

} // namespace rcopt::unbox
