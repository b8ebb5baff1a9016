// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/checks.h"

#include "model/cow.h"
#include "support/options.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "analysis/updates.h"

namespace rcopt::cow {
namespace {

// How many blocks may lie between a check and the calls that detach.
constexpr size_t max_detach_search = 64;

constexpr const char *count_attribute = "rcopt count";
bool some_load_is_tagged = false;

void tag(gcall *load, HOST_WIDE_INT unique) {
  tree type = gimple_call_fntype(load);
  tree argument = build_tree_list(NULL_TREE, build_int_cst(TREE_TYPE(type), unique));
  tree tagged = build_variant_type_copy(type);
  TYPE_ATTRIBUTES(tagged) =
      tree_cons(get_identifier(count_attribute), argument, TYPE_ATTRIBUTES(type));
  gimple_call_set_fntype(load, tagged);
  some_load_is_tagged = true;
}

// Later atomic loads belong to the code that detaches, such as the elements' copy constructors.
gcall *first_atomic_load(function *fn) {
  std::vector<bool> reached(last_basic_block_for_fn(fn));
  reached[single_succ(ENTRY_BLOCK_PTR_FOR_FN(fn))->index] = true;
  for (basic_block block : reverse_postorder(fn)) {
    bool open = reached[block->index];
    for (gimple *stmt : statements(block)) {
      if (open && is_atomic_load(stmt))
        return as_a<gcall *>(stmt);
      open &= !is_gimple_call(stmt) || !gimple_has_side_effects(stmt);
    }
    if (open)
      for (edge out : successors(block))
        reached[out->dest->index] = true;
  }
  return nullptr;
}

class tag_pass : public gimple_opt_pass {
public:
  tag_pass() : gimple_opt_pass(describe_pass(GIMPLE_PASS, "rcopt-cow-tag"), g) {}

  bool gate(function *) override { return options().cow && optimize; }

  unsigned execute(function *fn) override {
    if (const model::cow_family *family = model::family_checked_by(fn->decl))
      if (gcall *load = first_atomic_load(fn); load && !is_count_load(load))
        tag(load, family->unique);
    return 0;
  }
};

// As part of the type's identity, the mark keeps -fipa-icf from merging a check with a function
// that reads some other atomic in the same way.
void register_count_attribute(void *, void *) {
  static const attribute_spec spec = {count_attribute, 1,      1, false, true, true, true,
                                      nullptr,         nullptr};
  register_attribute(&spec);
}

// The edge that the block of LOAD takes if the count is COUNT, if nothing else has a say.
edge edge_taken_with(gimple *load, tree count) {
  gcond *test = ending_condition(gimple_bb(load));
  if (!test)
    return nullptr;
  std::unordered_map<tree, tree> known = {{gimple_get_lhs(load), count}};
  const auto constant = [&](tree name) { return known.count(name) ? known[name] : name; };
  for (gimple *stmt : statements(gimple_bb(load))) {
    if (!is_gimple_assign(stmt) || gimple_vuse(stmt) || gimple_num_ops(stmt) > 3)
      continue;
    tree result = gimple_assign_lhs(stmt);
    tree first = constant(gimple_assign_rhs1(stmt));
    const tree_code code = gimple_assign_rhs_code(stmt);
    if (gimple_assign_rhs_class(stmt) == GIMPLE_UNARY_RHS)
      first = fold_unary(code, TREE_TYPE(result), first);
    else if (gimple_assign_rhs_class(stmt) == GIMPLE_BINARY_RHS)
      first = fold_binary(code, TREE_TYPE(result), first, constant(gimple_assign_rhs2(stmt)));
    if (first && TREE_CODE(first) == INTEGER_CST)
      known[result] = first;
  }
  tree outcome = fold_binary(gimple_cond_code(test), boolean_type_node,
                             constant(gimple_cond_lhs(test)), constant(gimple_cond_rhs(test)));
  return outcome && TREE_CODE(outcome) == INTEGER_CST ? find_taken_edge(gimple_bb(load), outcome)
                                                      : nullptr;
}

// The edge on which a null header pointer goes round the count load LOAD.
edge null_edge_before(gimple *load) {
  if (!single_pred_p(gimple_bb(load)))
    return nullptr;
  basic_block fork = single_pred(gimple_bb(load));
  gcond *test = ending_condition(fork);
  if (!test || gimple_cond_lhs(test) != pointer_read_through(load) ||
      !integer_zerop(gimple_cond_rhs(test)))
    return nullptr;
  return EDGE_SUCC(fork, EDGE_SUCC(fork, 0)->dest == gimple_bb(load) ? 1 : 0);
}

bool may_detach(basic_block block, const statement_set &superseded) {
  const std::vector<gimple *> body = statements(block);
  return std::any_of(body.begin(), body.end(), [&](gimple *stmt) {
    return superseded.count(stmt) || is_count_load(stmt) ||
           (is_gimple_call(stmt) && gimple_vdef(stmt));
  });
}

// Nothing unless every path behind SHARED detaches or ends the program. The count of
//   while (!v.isDetached()) {}
// is one that another thread is meant to change.
std::optional<std::vector<basic_block>> find_detach_blocks(edge shared,
                                                           const statement_set &superseded) {
  const loop *scope = shared->src->loop_father;
  std::vector<basic_block> found;
  std::vector<basic_block> seen = {shared->dest};
  for (size_t next = 0; next < seen.size(); next++) {
    basic_block block = seen[next];
    if (EDGE_COUNT(block->succs) == 0 && block->index != EXIT_BLOCK && loop_outer(scope))
      continue;
    if (!flow_bb_inside_loop_p(scope, block) || block == scope->header ||
        block->index == EXIT_BLOCK || seen.size() > max_detach_search)
      return std::nullopt;
    if (may_detach(block, superseded))
      found.push_back(block);
    else
      for (edge out : successors(block))
        if (std::find(seen.begin(), seen.end(), out->dest) == seen.end())
          seen.push_back(out->dest);
  }
  return found;
}

} // namespace

void register_tag_pass() {
  add_callback(PLUGIN_ATTRIBUTES, register_count_attribute);
  insert_pass(new tag_pass, PASS_POS_INSERT_AFTER, "tree-einline");
}

bool unit_may_have_checks() {
  return some_load_is_tagged || in_lto_p || model::has_plain_cow_counts();
}

tree unique_count(const gimple *stmt) {
  if (const auto *call = dyn_cast<const gcall *>(stmt)) {
    if (gimple_call_internal_p(call) || !gimple_call_lhs(call))
      return NULL_TREE;
    tree mark = lookup_attribute(count_attribute, TYPE_ATTRIBUTES(gimple_call_fntype(call)));
    return mark ? TREE_VALUE(TREE_VALUE(mark)) : NULL_TREE;
  }
  if (!model::has_plain_cow_counts() || !gimple_assign_load_p(stmt))
    return NULL_TREE;
  tree source = gimple_assign_rhs1(stmt);
  if (TREE_CODE(source) != COMPONENT_REF || !INTEGRAL_TYPE_P(TREE_TYPE(source)))
    return NULL_TREE;
  const model::cow_field field = model::cow_field_of(TREE_OPERAND(source, 1));
  return field.roles & model::cow_count ? build_int_cst(TREE_TYPE(source), field.family->unique)
                                        : NULL_TREE;
}

bool is_ordered(const gimple *stmt) {
  return is_gimple_call(stmt) && !integer_zerop(gimple_call_arg(stmt, 1));
}

tree count_in_memory(const gimple *stmt) {
  if (!is_gimple_call(stmt))
    return unshare_expr(gimple_assign_rhs1(stmt));
  tree aliases_anything = build_pointer_type(char_type_node);
  return fold_build2(MEM_REF, TREE_TYPE(gimple_call_lhs(stmt)),
                     unshare_expr(gimple_call_arg(stmt, 0)), build_int_cst(aliases_anything, 0));
}

tree pointer_read_through(const gimple *load) {
  tree at = is_gimple_call(load) ? gimple_call_arg(load, 0) : gimple_assign_rhs1(load);
  while (true) {
    if (handled_component_p(at) || TREE_CODE(at) == MEM_REF || TREE_CODE(at) == ADDR_EXPR) {
      at = TREE_OPERAND(at, 0);
      continue;
    }
    if (TREE_CODE(at) != SSA_NAME)
      return NULL_TREE;
    gimple *step = SSA_NAME_DEF_STMT(at);
    if (!is_gimple_assign(step))
      return at;
    const tree_code code = gimple_assign_rhs_code(step);
    if (code != SSA_NAME && code != ADDR_EXPR &&
        (code != POINTER_PLUS_EXPR || !CONSTANT_CLASS_P(gimple_assign_rhs2(step))))
      return at;
    at = gimple_assign_rhs1(step);
  }
}

std::optional<check> check_at(gimple *load, const history &done) {
  tree unique = unique_count(load);
  tree two_owners = int_const_binop(PLUS_EXPR, unique, build_one_cst(TREE_TYPE(unique)));
  edge shared = edge_taken_with(load, two_owners);
  if (!shared || shared == edge_taken_with(load, unique))
    return std::nullopt;
  check result = {load, {shared}, {}};
  if (!done.copied.count(load)) {
    const auto detach_blocks = find_detach_blocks(shared, done.superseded);
    if (!detach_blocks)
      return std::nullopt;
    result.detach_blocks = *detach_blocks;
    result.is_assertion = detach_blocks->empty();
  }
  if (edge null = null_edge_before(load))
    result.slow_edges.push_back(null);
  return result;
}

} // namespace rcopt::cow
