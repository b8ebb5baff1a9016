// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/rewrite.h"

#include "support/emit.h"

#include "memmodel.h"

namespace rcopt::moves {
namespace {

tree count_type(const layout &shape) {
  return build_nonstandard_integer_type(shape.count_size * BITS_PER_UNIT, true);
}

// The pointer OFFSET bytes into *OBJECT. As a `void *`, it may alias a pointer of any type.
tree pointer_in(tree object, HOST_WIDE_INT offset) {
  return fold_build2(MEM_REF, ptr_type_node, unshare_expr(object),
                     build_int_cst(build_pointer_type(ptr_type_node), offset));
}

tree whole_object(tree address, tree type) {
  return fold_build2(MEM_REF, type, unshare_expr(address),
                     build_int_cst(build_pointer_type(type), 0));
}

// A header that is never freed, with no elements.
tree make_empty_header(const layout &shape) {
  tree word = count_type(shape);
  tree type = build_array_type_nelts(word, CEIL(shape.header_size, shape.count_size));
  tree header = build_decl(UNKNOWN_LOCATION, VAR_DECL, create_tmp_var_name("moved_from"), type);
  TREE_STATIC(header) = TREE_ADDRESSABLE(header) = true;
  DECL_ARTIFICIAL(header) = DECL_IGNORED_P(header) = DECL_USER_ALIGN(header) = true;
  SET_DECL_ALIGN(header, MALLOC_ABI_ALIGNMENT);
  DECL_INITIAL(header) =
      build_constructor_single(type, size_int(shape.count_offset / shape.count_size),
                               build_int_cst(word, *shape.family->moved_from_count));
  TREE_STATIC(DECL_INITIAL(header)) = true;
  varpool_node::add(header);
  return header;
}

// What the header pointer of a container becomes once its buffer has been taken.
tree moved_from_header(const layout &shape) {
  return shape.family->moved_from_count
             ? build_fold_addr_expr_with_type(make_empty_header(shape), ptr_type_node)
             : null_pointer_node;
}

tree count_address(emitter &code, tree header, const layout &shape) {
  return code.compute(POINTER_PLUS_EXPR, ptr_type_node, header, size_int(shape.count_offset));
}

tree atomic_builtin(built_in_function one_byte_version, const layout &shape) {
  return builtin_decl_explicit(built_in_function(one_byte_version + exact_log2(shape.count_size)));
}

// An emitter for the case in which HEADER has one owner.
emitter if_unique(emitter &code, tree header, const layout &shape) {
  emitter present =
      code.branch(code.compare(NE_EXPR, header, null_pointer_node), odds::likely).taken;
  tree load = atomic_builtin(BUILT_IN_ATOMIC_LOAD_1, shape);
  tree count = make_ssa_name(TREE_TYPE(TREE_TYPE(load)));
  present.call(
      load,
      {count_address(present, header, shape), build_int_cst(integer_type_node, MEMMODEL_ACQUIRE)},
      count);
  tree unique = build_int_cst(TREE_TYPE(count), shape.family->unique);
  return present.branch(present.compare(EQ_EXPR, count, unique), odds::even).taken;
}

} // namespace

void move_instead_of_constructing(gcall *copy, tree type, const layout &shape) {
  tree target = gimple_call_arg(copy, 0);
  tree source = gimple_call_arg(copy, 1);
  basic_block done = emitter::after(copy).block();
  emitter code = emitter::before(copy);
  emitter move = if_unique(code, code.load(pointer_in(source, shape.header_pointer)), shape);
  move.assign(whole_object(target, type), whole_object(source, type));
  move.assign(pointer_in(source, shape.header_pointer), moved_from_header(shape));
  for (const HOST_WIDE_INT table : shape.tables)
    move.assign(pointer_in(source, table), null_pointer_node);
  redirect_edge_and_branch(single_succ_edge(move.block()), done);
}

// The assignment has to run, since it releases what its target held. The two containers are then
// the only owners, so a plain store can take one reference back.
void release_after_assigning(gcall *copy, const layout &shape) {
  tree source = gimple_call_arg(copy, 1);
  tree was_unique = create_tmp_reg(boolean_type_node, "was_unique");
  emitter before = emitter::before(copy);
  tree header = before.load(pointer_in(source, shape.header_pointer));
  before.assign(was_unique, boolean_false_node);
  if_unique(before, header, shape).assign(was_unique, boolean_true_node);

  emitter after = emitter::after(copy);
  emitter release = after.branch(after.load(was_unique)).taken;
  tree store = atomic_builtin(BUILT_IN_ATOMIC_STORE_1, shape);
  tree word = TREE_VALUE(TREE_CHAIN(TYPE_ARG_TYPES(TREE_TYPE(store))));
  release.call(store,
               {count_address(release, header, shape), build_int_cst(word, shape.family->unique),
                build_int_cst(integer_type_node, MEMMODEL_RELAXED)});
  release.assign(pointer_in(source, shape.header_pointer), moved_from_header(shape));
}

} // namespace rcopt::moves
