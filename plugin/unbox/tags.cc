// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/tags.h"

#include "analysis/lower-expression.h"
#include "support/emit.h"
#include "support/ranges.h"

namespace rcopt::unbox {
namespace {

constexpr size_t max_tags = 12;
constexpr int max_sweeps = 30;
// How many conditions in front of a test may narrow its operand.
constexpr int max_narrowing_distance = 16;
// No symbol has an address below this.
constexpr HOST_WIDE_INT lowest_address = 4096;

// Integers, and addresses of a model's symbols. Nothing stands for any value.
using tag_set = std::optional<std::vector<tree>>;

bool contains(const std::vector<tree> &tags, tree tag) {
  const auto same = [tag](tree other) { return operand_equal_p(tag, other); };
  return std::any_of(tags.begin(), tags.end(), same);
}

// Returns whether TAGS grew.
bool merge(tag_set &tags, const tag_set &more) {
  if (!tags)
    return false;
  const size_t before = tags->size();
  for (tree tag : more.value_or(std::vector<tree>()))
    if (!contains(*tags, tag))
      tags->push_back(tag);
  if (!more || tags->size() > max_tags)
    tags.reset();
  return !tags || tags->size() != before;
}

tree combine(tree_code code, tree type, tree left, tree right) {
  const bool is_comparison = TREE_CODE_CLASS(code) == tcc_comparison;
  if (TREE_CODE(left) == INTEGER_CST && TREE_CODE(right) == INTEGER_CST)
    return is_comparison || code == BIT_AND_EXPR || code == BIT_IOR_EXPR
               ? fold_binary(code, type, left, right)
               : NULL_TREE;
  if (TREE_CODE(left) == INTEGER_CST)
    return is_comparison ? combine(swap_tree_comparison(code), type, right, left) : NULL_TREE;
  if (TREE_CODE(right) != INTEGER_CST)
    return code == EQ_EXPR || code == NE_EXPR
               ? constant_boolean_node(are_distinct_symbols(left, right) == (code == NE_EXPR), type)
               : NULL_TREE;
  const bool is_small =
      TYPE_UNSIGNED(TREE_TYPE(right)) && wi::ltu_p(wi::to_wide(right), lowest_address);
  return is_comparison && is_small
             ? fold_binary(code, type, build_int_cst(TREE_TYPE(right), lowest_address), right)
             : NULL_TREE;
}

class tag_flow {
public:
  // Returns whether it settled within its budget.
  bool solve() {
    const std::vector<basic_block> order = reverse_postorder(cfun);
    m_taken.insert(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
    for (int sweep = 0; sweep < max_sweeps && std::exchange(m_changed, false); sweep++)
      for (basic_block block : order)
        visit(block);
    return !m_changed;
  }

  bool is_taken(edge path) const { return m_taken.count(path); }

private:
  tag_set tags_of(tree operand) {
    if (TREE_CODE(operand) == INTEGER_CST || is_model_symbol(operand))
      return std::vector{operand};
    if (TREE_CODE(operand) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(operand))
      return std::nullopt;
    return m_tags.try_emplace(SSA_NAME_VERSION(operand), std::vector<tree>()).first->second;
  }

  // The tags of OPERAND that the tests for equality on the way to PATH have left over.
  tag_set tags_on(tree operand, edge path) {
    tag_set tags = tags_of(operand);
    for (int i = 0; tags && path && i < max_narrowing_distance; i++) {
      narrow(*tags, operand, path);
      path = only_way_into(path->src);
    }
    return tags;
  }

  void narrow(std::vector<tree> &tags, tree operand, edge path) {
    const gcond *test = ending_condition(path->src);
    if (!test || (gimple_cond_lhs(test) != operand && gimple_cond_rhs(test) != operand))
      return;
    const bool is_left = gimple_cond_lhs(test) == operand;
    const tag_set other = tags_of(is_left ? gimple_cond_rhs(test) : gimple_cond_lhs(test));
    if (!other || other->size() != 1)
      return;
    const auto goes_elsewhere = [&](tree tag) {
      tree truth = combine(gimple_cond_code(test), boolean_type_node,
                           is_left ? tag : other->front(), is_left ? other->front() : tag);
      return truth && find_taken_edge(path->src, truth) != path;
    };
    tags.erase(std::remove_if(tags.begin(), tags.end(), goes_elsewhere), tags.end());
  }

  // The one edge into BLOCK that has been taken so far, or null.
  edge only_way_into(basic_block block) const {
    std::vector<edge> ways = predecessors(block);
    ways.erase(
        std::remove_if(ways.begin(), ways.end(), [this](edge way) { return !is_taken(way); }),
        ways.end());
    return ways.size() == 1 ? ways[0] : nullptr;
  }

  tag_set combine_all(tree_code code, tree type, tree left, tree right, basic_block block) {
    const tag_set lefts = tags_on(left, only_way_into(block)),
                  rights = tags_on(right, only_way_into(block));
    tag_set results = std::vector<tree>();
    if (!lefts || !rights)
      return std::nullopt;
    for (tree first : *lefts)
      for (tree second : *rights) {
        tree result = combine(code, type, first, second);
        merge(results, result ? tag_set(std::vector{result}) : std::nullopt);
      }
    return results;
  }

  tag_set result_of(gimple *stmt) {
    if (!is_gimple_assign(stmt) || gimple_vuse(stmt))
      return std::nullopt;
    tree type = TREE_TYPE(gimple_assign_lhs(stmt)), first = gimple_assign_rhs1(stmt);
    if (gimple_assign_rhs_class(stmt) == GIMPLE_BINARY_RHS && INTEGRAL_TYPE_P(type))
      return combine_all(gimple_assign_rhs_code(stmt), type, first, gimple_assign_rhs2(stmt),
                         gimple_bb(stmt));
    if (!(gimple_assign_single_p(stmt) || CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(stmt))))
      return std::nullopt;
    tag_set tags = tags_of(first);
    for (size_t i = 0; tags && i < tags->size(); i++)
      if (tree &tag = (*tags)[i]; TREE_CODE(tag) == INTEGER_CST)
        tag = wide_int_to_tree(type, wi::to_widest(tag));
      else if (TYPE_PRECISION(type) != POINTER_SIZE)
        return std::nullopt;
    return tags;
  }

  void update(tree name, const tag_set &tags) {
    tags_of(name);
    m_changed |= merge(m_tags.at(SSA_NAME_VERSION(name)), tags);
  }

  void visit(basic_block block) {
    const std::vector<edge> ways = predecessors(block);
    if (std::none_of(ways.begin(), ways.end(), [this](edge way) { return is_taken(way); }))
      return;
    for (gphi *phi : phis(block))
      for (edge way : ways)
        if (is_taken(way))
          update(gimple_phi_result(phi), tags_on(PHI_ARG_DEF_FROM_EDGE(phi, way), way));
    for (gimple *stmt : statements(block)) {
      tree name;
      ssa_op_iter position;
      FOR_EACH_SSA_TREE_OPERAND(name, stmt, position, SSA_OP_DEF) {
        update(name, result_of(stmt));
      }
    }
    const gcond *test = ending_condition(block);
    const tag_set outcomes = test ? combine_all(gimple_cond_code(test), boolean_type_node,
                                                gimple_cond_lhs(test), gimple_cond_rhs(test), block)
                                  : std::nullopt;
    for (edge path : successors(block))
      if (!outcomes || contains(*outcomes, constant_boolean_node(path->flags & EDGE_TRUE_VALUE,
                                                                 boolean_type_node)))
        m_changed |= m_taken.insert(path).second;
  }

  std::unordered_map<unsigned, tag_set> m_tags;
  std::unordered_set<edge> m_taken;
  bool m_changed = true;
};

} // namespace

bool fold_tag_tests() {
  tag_flow flow;
  if (!flow.solve())
    return false;
  bool changed = false;
  for (basic_block block : blocks(cfun)) {
    gcond *test = ending_condition(block);
    edge if_true = nullptr, if_false = nullptr;
    if (test)
      extract_true_false_edges_from_block(block, &if_true, &if_false);
    if (!test || flow.is_taken(if_true) == flow.is_taken(if_false))
      continue;
    (flow.is_taken(if_true) ? gimple_cond_make_true : gimple_cond_make_false)(test);
    update_stmt(test);
    changed = true;
  }
  if (changed)
    finish_edits();
  return changed;
}

} // namespace rcopt::unbox
