// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/interpreter.h"

#include "analysis/identity.h"
#include "support/ranges.h"
#include "unbox/evaluate.h"

namespace rcopt::unbox {
namespace {

// A loop that only retains would otherwise have a version for every count.
constexpr int max_virtual_count = 8;

// Removes the statement of AT, and gives its result the value CONTENT.
bool replace(walk &here, step &at, const value &content) {
  tree result = gimple_get_lhs(at.stmt);
  if (result && TREE_CODE(result) == SSA_NAME) {
    if (!content.is_known())
      return false;
    if (content.scalar)
      at.assignments.emplace_back(result, content.scalar);
    here.known.values.set(result, content.is_register() ? value() : content);
  }
  at.keeps_statement = false;
  return true;
}

bool count_box(object &box, const marker &operation, HOST_WIDE_INT offset, bool &alive) {
  const model::count_operation what = operation.what->operation;
  if (box.gone || (!operation.what->stands_inline() && offset != 0))
    return box.gone;
  if (operation.what->is_retain())
    return box.count < max_virtual_count && ++box.count;
  if (box.count <= 0 && (box.kind->shared || box.kind->is_singleton))
    return false;
  if (what == model::count_operation::release)
    box.release();
  else
    alive = --box.count > 0;
  return true;
}

bool interpret_marker(walk &here, step &at, const marker &operation) {
  const value operand = here.known.values[operation.value];
  if (!operand.is_address())
    return false;
  object &box = here.known.objects[operand.object];
  if (box.kind || box.gone) {
    const object before = box;
    bool alive = true;
    if (!count_box(box, operation, operand.offset + operation.offset, alive))
      return false;
    if (before.lent)
      at.reclaims.push_back(before);
    box.lent = NULL_TREE;
    if (before.kind)
      here.note_library_use(*before.kind->family);
    return replace(here, at, {constant_boolean_node(alive, boolean_type_node)});
  }
  const std::optional<value> result = evaluate_marker(operation, operand, here.known.objects);
  return result && replace(here, at, *result);
}

// Runs CALL, such as a constructor or a destructor, on the virtual memory that it is given.
bool run_callee(walk &here, step &at, gcall *call) {
  frame arguments = here.known.values;
  step trial = at;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (tree argument = gimple_call_arg(call, i);
        TREE_CODE(argument) == SSA_NAME && !arguments[argument].is_known()) {
      tree variable = create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(argument)), "unboxed");
      arguments.set(argument, {variable});
      trial.assignments.emplace_back(variable, argument);
    }
  heap after = here.known.objects;
  const std::optional<value> result = evaluate_call(call, arguments, after, trial.assignments);
  if (!result || !replace(here, trial, *result))
    return false;
  at = trial;
  here.known.objects = after;
  return true;
}

bool interpret_call(walk &here, step &at, gcall *call) {
  if (const std::optional<marker> operation = as_marker(call))
    return interpret_marker(here, at, *operation);
  const site *source = here.search.facts.webs.site_at(call);
  if (source && !here.known.resting && here.may_unbox(source)) {
    here.create(*source, here.known);
    at.keeps_statement = false;
    return true;
  }
  if (gimple_call_builtin_p(call, BUILT_IN_EXPECT)) {
    const value expected = here.known.values[gimple_call_arg(call, 0)];
    return expected.is_integer() && replace(here, at, expected);
  }
  bool takes_memory = false;
  for_each_address(call, here.known.values, [&](const value &used) {
    takes_memory |= !here.known.objects[used.object].kind;
  });
  return takes_memory && run_callee(here, at, call);
}

// Whether the model's PLACE, in a box `p`, is exactly the TYPE at OFFSET.
bool is_same_place(const model::expression &place, HOST_WIDE_INT offset, tree type) {
  tree wanted = type_of(place.type);
  tree address = constant_value(place.operands[0], {{"p", null_pointer_node}});
  return address && TREE_CODE(address) == INTEGER_CST && int_cst_value(address) == offset &&
         TYPE_MODE(wanted) == TYPE_MODE(type);
}

bool load_from_box(walk &here, step &at, const object &box, HOST_WIDE_INT offset) {
  tree type = TREE_TYPE(gimple_assign_lhs(at.stmt));
  const std::optional<model::expression> &count = box.kind->family->count;
  if (count && is_same_place(*count, offset, type) && !box.kind->shared && !box.kind->is_singleton)
    return replace(here, at, {build_int_cst(type, box.count)});
  for (const model::assignment &field : box.kind->fields) {
    if (!is_same_place(field.place, offset, type))
      continue;
    if (tree constant = constant_value(field.content, {{"value", box.payload}}))
      return replace(
          here, at, {TREE_CODE(constant) == INTEGER_CST ? fold_convert(type, constant) : constant});
    at.computations.push_back({gimple_assign_lhs(at.stmt), &field.content, box.payload});
    at.keeps_statement = false;
    return true;
  }
  return false;
}

bool interpret_load(walk &here, step &at, const value &place) {
  const object &box = here.known.objects[place.object];
  if (TREE_CODE(gimple_assign_lhs(at.stmt)) != SSA_NAME)
    return false;
  if (box.kind)
    return load_from_box(here, at, box, place.offset);
  const std::optional<value> content =
      box.read(place.offset, TREE_TYPE(gimple_assign_lhs(at.stmt)));
  return content && replace(here, at, *content);
}

// A `memcpy` of a real number stores it as an integer, which is best not kept in that form.
tree before_bit_cast(tree operand) {
  const gassign *cast = defining_assignment(operand);
  if (!cast || gimple_assign_rhs_code(cast) != VIEW_CONVERT_EXPR)
    return operand;
  tree source = TREE_OPERAND(gimple_assign_rhs1(cast), 0);
  return TREE_CODE(source) == SSA_NAME ? source : operand;
}

bool interpret_store(walk &here, step &at, const value &place) {
  object &box = here.known.objects[place.object];
  tree type = TREE_TYPE(gimple_assign_lhs(at.stmt));
  if (gimple_clobber_p(at.stmt) || is_empty_type(type))
    return replace(here, at, {});
  tree operand = before_bit_cast(gimple_assign_rhs1(at.stmt));
  if (!is_gimple_reg_type(type) || !is_gimple_val(operand))
    return false;
  value content = here.known.values[operand];
  // A node that points to one like itself is part of a list, which has no bound.
  if (content.is_address() && content.object != place.object &&
      here.known.objects[content.object].origin->web == box.origin->web)
    return false;
  const bool varies = here.search.learnt.varying.count({box.origin->web, place.offset});
  const bool is_fixed =
      content.is_integer() ? !varies : content.is_constant() && POINTER_TYPE_P(type);
  if (!content.is_address() && !is_fixed)
    content = {create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(operand)), "unboxed")};
  if (!box.write(place.offset, int_size_in_bytes(type), content))
    return false;
  if (content.is_register())
    at.assignments.emplace_back(content.scalar, operand);
  return replace(here, at, {});
}

// A box that is one of a few static objects can be compared without being allocated.
bool compares_static_boxes(walk &here, step &at) {
  const bool is_comparison = is_a<gcond *>(at.stmt) ||
                             (is_gimple_assign(at.stmt) &&
                              TREE_CODE_CLASS(gimple_assign_rhs_code(at.stmt)) == tcc_comparison);
  if (!is_comparison)
    return false;
  const unsigned first = is_gimple_assign(at.stmt);
  std::vector<computation> addresses;
  for (tree operand : {gimple_op(at.stmt, first), gimple_op(at.stmt, first + 1)})
    if (const object *box = here.object_of(operand)) {
      if (!box->kind || !box->kind->address)
        return false;
      addresses.push_back({operand, &*box->kind->address, box->payload});
    }
  at.computations = addresses;
  return !addresses.empty();
}

bool uses_known_name(gimple *stmt, const frame &values) {
  tree operand;
  ssa_op_iter position;
  FOR_EACH_SSA_TREE_OPERAND(operand, stmt, position, SSA_OP_USE) {
    if (values[operand].is_known())
      return true;
  }
  return false;
}

bool interpret_assignment(walk &here, step &at, gassign *stmt) {
  const frame &values = here.known.values;
  if (!uses_known_name(stmt, values))
    return false;
  if (const std::optional<value> place = values.locate(gimple_assign_lhs(stmt)))
    return interpret_store(here, at, *place);
  if (const std::optional<value> place = values.locate(gimple_assign_rhs1(stmt)))
    return interpret_load(here, at, *place);
  const std::optional<value> result =
      gimple_vuse(stmt) ? std::nullopt : evaluate_assignment(stmt, values, here.known.objects);
  return result && replace(here, at, *result);
}

// Whether the statement of AT works on virtual objects alone, so that it can go.
bool interpret_statement(walk &here, step &at) {
  const heap before = here.known.objects;
  bool goes = false;
  if (auto *call = dyn_cast<gcall *>(at.stmt))
    goes = interpret_call(here, at, call);
  else if (auto *assignment = dyn_cast<gassign *>(at.stmt))
    goes = interpret_assignment(here, at, assignment);
  if (goes)
    here.note_deaths(before, here.known.objects, here.number);
  return goes;
}

// Whether PATH is taken only because a site that is still a real call has failed.
bool follows_failure(walk &here, edge path) {
  const gcond *test = ending_condition(path->src);
  tree name = test ? gimple_cond_lhs(test) : NULL_TREE;
  return (path->flags & EDGE_EH) ||
         (name && TREE_CODE(name) == SSA_NAME &&
          here.search.facts.webs.site_at(SSA_NAME_DEF_STMT(name)) && is_null_on(name, path));
}

} // namespace

object *walk::object_of(tree operand) {
  const value content = known.values[operand];
  return content.is_address() ? &known.objects[content.object] : nullptr;
}

object &walk::create(const site &source, state &into) {
  into.values.set(gimple_call_lhs(source.call), value::address(into.objects.size()));
  return into.objects.emplace_back(object{&source, search.fates.add_birth(&source)});
}

bool walk::may_unbox(const site *source) const {
  return source && !search.learnt.refused.count(source);
}

void walk::note_deaths(const heap &before, const heap &after, unsigned in_version) {
  for (size_t i = 0; i < before.size(); i++)
    if ((after[i].gone && !before[i].gone) ||
        (after[i].kind && after[i].count == 0 && before[i].count > 0))
      search.fates.add_death(before[i].node, in_version);
}

void interpret(explorer &search, unsigned number, version &result, state known) {
  walk here = {search, number, result, std::move(known)};
  std::vector<edge> paths = successors(result.block);
  bool is_likely = true;
  for (gimple *stmt : statements(result.block)) {
    step at = {stmt};
    auto *call = dyn_cast<gcall *>(stmt);
    const bool branches = is_a<gcond *>(stmt) || is_a<gswitch *>(stmt);
    if (call && is_operation(call)) {
      if (!interpret_operation(here, call, at))
        paths.clear();
      is_likely = result.shortcuts.empty();
    } else if (edge taken = branches ? evaluate_branch(stmt, here.known.values, here.known.objects)
                                     : nullptr) {
      at.keeps_statement = false;
      paths = {taken};
    } else if (interpret_statement(here, at)) {
      if (stmt_ends_bb_p(stmt))
        paths = {find_fallthru_edge(result.block->succs)};
    } else if (!compares_static_boxes(here, at))
      here.keep(at);
    if (at.changes_code())
      result.steps.push_back(std::move(at));
  }
  for (edge path : paths)
    if (path->dest != EXIT_BLOCK_PTR_FOR_FN(cfun))
      result.exits.push_back(
          search.follow(number, path, here.known, is_likely && !follows_failure(here, path)));
}

} // namespace rcopt::unbox
