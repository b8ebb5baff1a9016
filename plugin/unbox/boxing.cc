// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/boxing.h"

#include "unbox/variables.h"

namespace rcopt::unbox {
namespace {

void call_on_box(emitter &code, const std::string &symbol, tree box) {
  tree type = build_function_type_list(void_type_node, ptr_type_node, NULL_TREE);
  code.call(library_function(symbol, type), {box});
}

tree is_null(emitter &code, tree pointer) {
  return code.compare(EQ_EXPR, pointer, null_pointer_node);
}

// Adds AMOUNT to the count of BOX, unless that is null.
void add_references(emitter &outer, const model::box_family &family, tree box, int amount) {
  if (amount == 0)
    return;
  emitter code = outer.branch(is_null(outer, box)).other;
  if (!family.count) {
    for (int i = 0; i < amount; i++)
      call_on_box(code, family.retain, box);
    return;
  }
  gimple_seq address = nullptr;
  tree place = lower_place(*family.count, {{"p", box}}, &address);
  code.add_all(address);
  tree type = TREE_TYPE(place);
  code.assign(unshare_expr(place),
              code.compute(PLUS_EXPR, type, code.load(place), build_int_cst(type, amount)));
}

// Gives the fresh BOX the count and the floating reference that its virtual self had.
void restore_references(emitter &code, const object &source, tree box) {
  const model::box_family &family = *source.kind->family;
  if (!source.floating)
    emit_adoption(code, family, box);
  if (!source.kind->is_singleton)
    add_references(code, family, box, source.count - family.initial_count);
}

tree emit_memory(emitter &code, const site &origin, const boxing &request,
                 const failure_exit &fail) {
  tree pointer = create_tmp_reg(ptr_type_node, "box");
  gcall *call = code.call(origin.function, origin.arguments, pointer);
  gimple_call_set_nothrow(call, origin.failure() != model::on_exhaustion::throws);
  if (request.region && stmt_could_throw_p(cfun, call)) {
    code = emitter::on_edge(single_succ_edge(code.block()), code.location());
    basic_block pad = add_landing_pad(call, request.region, code.block());
    fail(emitter::on_edge(single_succ_edge(pad), code.location()));
  }
  return pointer;
}

void emit_failure_test(emitter &code, const boxing &request, const std::map<int, tree> &pointers,
                       const failure_exit &fail) {
  tree failed = boolean_false_node;
  for (const auto &[position, pointer] : pointers)
    if (request.objects[position].kind)
      failed = code.compute(BIT_IOR_EXPR, boolean_type_node, failed, is_null(code, pointer));
  emitter handler = code.branch(failed, odds::unlikely).taken;
  for (const auto &[position, pointer] : pointers)
    if (const model::box_kind *kind = request.objects[position].kind; kind && pointers.size() > 1)
      emit_discard(handler, *kind, pointer);
  fail(handler);
}

void fill_cells(emitter &code, const object &source, tree pointer,
                const std::map<int, tree> &pointers) {
  for (const auto &[offset, stored] : source.cells) {
    const value &content = stored.content;
    tree scalar =
        content.scalar ? unshare_expr(content.scalar) : emit_address(code, pointers, content);
    code.assign(raw_reference(TREE_TYPE(scalar), pointer, offset), scalar);
  }
}

} // namespace

tree emit_box(emitter &code, const model::box_kind &kind, tree payload) {
  tree parameter = kind.is_singleton ? NULL_TREE : type_of(kind.make_parameter);
  tree make =
      library_function(kind.make, build_function_type_list(ptr_type_node, parameter, NULL_TREE));
  std::vector<tree> arguments;
  if (parameter)
    arguments.push_back(emit_conversion(code, parameter, payload));
  tree box = create_tmp_reg(ptr_type_node, "box");
  code.call(make, arguments, box);
  return box;
}

void emit_adoption(emitter &code, const model::box_family &family, tree box) {
  if (!family.adopt.empty())
    call_on_box(code, family.adopt, box);
}

void emit_discard(emitter &code, const model::box_kind &kind, tree box) {
  if (kind.is_singleton)
    return;
  emitter present = code.branch(is_null(code, box)).other;
  call_on_box(present, kind.family->discard, box);
}

void emit_lending(emitter &code, const object &box) {
  code.assign(box.lent, null_pointer_node);
  tree is_shared = guarded_code{code, {{"value", box.payload}}}.lower(*box.kind->shared);
  emitter shared = code.branch(is_shared).taken;
  shared.assign(box.lent, emit_box(shared, *box.kind, box.payload));
  restore_references(shared, box, box.lent);
}

void emit_reclaiming(emitter &code, const object &box) {
  add_references(code, *box.kind->family, box.lent, -box.count);
}

std::map<int, tree> emit_boxing(emitter &code, const boxing &request, const failure_exit &fail) {
  std::map<int, tree> pointers;
  for (const int position : request.chosen)
    if (const object &source = request.objects[position]; !source.gone)
      pointers[position] = source.kind ? emit_box(code, *source.kind, source.payload)
                                       : emit_memory(code, *source.origin, request, fail);
  if (request.failure && !request.region)
    emit_failure_test(code, request, pointers, fail);
  for (const auto &[position, pointer] : pointers)
    if (const object &source = request.objects[position]; source.kind) {
      restore_references(code, source, pointer);
      if (source.lent)
        emit_reclaiming(code, source);
    } else
      fill_cells(code, source, pointer, pointers);
  return pointers;
}

// A pointer to an object that is gone can only be compared or dropped.
tree emit_address(emitter &code, const std::map<int, tree> &pointers, const value &place) {
  const auto found = pointers.find(place.object);
  if (found == pointers.end())
    return null_pointer_node;
  return code.compute(POINTER_PLUS_EXPR, ptr_type_node, found->second, size_int(place.offset));
}

} // namespace rcopt::unbox
