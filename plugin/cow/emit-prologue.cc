// SPDX-License-Identifier: GPL-3.0-or-later
#include "cow/emit-prologue.h"

namespace rcopt::cow {
namespace {

// A test of the program's own may fail each time, so the original must stay fast behind it.
profile_probability chance_of_failing(bool tests_container) {
  return tests_container ? profile_probability::very_unlikely()
                         : profile_probability::guessed_always().apply_scale(2, 100);
}

using renaming = std::function<tree(tree)>;

tree rename_operand(tree *place, int *, void *rename) {
  if (TREE_CODE(*place) == SSA_NAME)
    *place = (*static_cast<renaming *>(rename))(*place);
  // A `restrict` holds only within its own scope.
  else if (TREE_CODE(*place) == MEM_REF)
    MR_DEPENDENCE_CLIQUE(*place) = MR_DEPENDENCE_BASE(*place) = 0;
  return NULL_TREE;
}

} // namespace

void prologue_writer::write(const prologue &source) {
  for (const step &next : source.steps) {
    if (!next.test) {
      write_load(next.value);
      continue;
    }
    const auto [left, right] = m_values.operands_of(next.test);
    tree first = value_of(left);
    require(gimple_cond_code(next.test), first, value_of(right), next.outcome,
            m_values[next.value].from_bookkeeping);
  }
}

// A value that has a home already is a carried load, whose PHI the load must confirm.
void prologue_writer::write_load(value_id id) {
  tree loaded = repeat_statement(m_values[id]);
  tree unique = unique_count(m_values[id].sample);
  if (tree expected = unique ? unique : m_homes.count(id) ? m_homes[id] : NULL_TREE)
    require(EQ_EXPR, loaded, fold_convert(TREE_TYPE(loaded), expected), true, true);
  m_homes[id] = unique ? fold_convert(TREE_TYPE(loaded), unique) : loaded;
}

void prologue_writer::require(tree_code code, tree left, tree right, bool outcome,
                              bool tests_container) {
  if (CONSTANT_CLASS_P(left) && CONSTANT_CLASS_P(right) &&
      integer_onep(fold_build2(code, boolean_type_node, left, right)) == outcome)
    return;
  basic_block block = m_code.block();
  gcond *test = gimple_build_cond(code, left, right, NULL_TREE, NULL_TREE);
  m_code.add(test);
  edge passed = single_succ_edge(block);
  edge failed = make_edge(block, m_fallback, outcome ? EDGE_FALSE_VALUE : EDGE_TRUE_VALUE);
  passed->flags = outcome ? EDGE_TRUE_VALUE : EDGE_FALSE_VALUE;
  failed->probability = chance_of_failing(tests_container);
  passed->probability = failed->probability.invert();
  m_code = emitter::on_edge(passed, gimple_location(test));
}

tree prologue_writer::value_of(value_id id) {
  if (!m_homes.count(id))
    m_homes[id] = compute(m_values[id]);
  return VAR_P(m_homes[id]) ? m_code.load(m_homes[id]) : unshare_expr(m_homes[id]);
}

tree prologue_writer::operand_of(const value &recipe, tree original) {
  const auto position = std::find(recipe.names.begin(), recipe.names.end(), original);
  return position == recipe.names.end()
             ? unshare_expr(original)
             : value_of(recipe.operands[position - recipe.names.begin()]);
}

tree prologue_writer::compute(const value &recipe) {
  if (recipe.what == value::kind::leaf)
    return recipe.name;
  if (recipe.what == value::kind::displaced)
    return m_code.compute(POINTER_PLUS_EXPR, ptr_type_node, value_of(recipe.operands[0]),
                          size_int(recipe.offset));
  gimple *sample = recipe.sample;
  if (is_gimple_call(sample) || gimple_assign_single_p(sample))
    return repeat_statement(recipe);
  const tree_code code = gimple_assign_rhs_code(sample);
  tree type = TREE_TYPE(gimple_assign_lhs(sample));
  tree first = operand_of(recipe, gimple_assign_rhs1(sample));
  tree second =
      gimple_assign_rhs2(sample) ? operand_of(recipe, gimple_assign_rhs2(sample)) : nullptr;
  gimple_seq sequence = nullptr;
  tree result = second ? gimple_build(&sequence, code, type, first, second)
                       : gimple_build(&sequence, code, type, first);
  m_code.add_all(sequence);
  return result;
}

tree prologue_writer::repeat_statement(const value &recipe) {
  gimple *copy = gimple_copy(recipe.sample);
  renaming rename = [&](tree name) {
    tree replacement = operand_of(recipe, name);
    return TREE_CODE(replacement) == SSA_NAME ? replacement : m_code.load(replacement);
  };
  for (unsigned i = 1; i < gimple_num_ops(copy); i++)
    walk_tree(gimple_op_ptr(copy, i), rename_operand, &rename, nullptr);
  tree original = gimple_get_lhs(recipe.sample);
  tree result = make_ssa_name(TREE_TYPE(original));
  if (POINTER_TYPE_P(TREE_TYPE(original)) && SSA_NAME_PTR_INFO(original)) {
    duplicate_ssa_name_ptr_info(result, SSA_NAME_PTR_INFO(original));
    reset_flow_sensitive_info(result);
  }
  gimple_set_lhs(copy, result);
  gimple_set_vuse(copy, NULL_TREE);
  gimple_set_vdef(copy, NULL_TREE);
  suppress_warning(copy);
  m_code.add(copy);
  return result;
}

} // namespace rcopt::cow
