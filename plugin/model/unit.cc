// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/unit.h"

#include "support/ranges.h"

namespace rcopt::model {
namespace {

struct field_collector {
  std::unordered_set<tree> seen_records;
  std::vector<tree> fields;
};

tree collect_fields(tree *operand, int *, void *data) {
  auto &collector = *static_cast<field_collector *>(static_cast<walk_stmt_info *>(data)->info);
  if (TREE_CODE(*operand) != COMPONENT_REF)
    return NULL_TREE;
  tree record = DECL_CONTEXT(TREE_OPERAND(*operand, 1));
  if (collector.seen_records.insert(record).second)
    for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL && DECL_NAME(field))
        collector.fields.push_back(field);
  return NULL_TREE;
}

} // namespace

std::vector<tree> functions_in_unit() {
  std::vector<tree> functions;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    functions.push_back(node->decl);
  }
  return functions;
}

std::vector<tree> fields_in_unit() {
  field_collector collector;
  walk_stmt_info walk = {};
  walk.info = &collector;
  for (tree fndecl : functions_in_unit())
    if (function *body = DECL_STRUCT_FUNCTION(fndecl); body && body->cfg)
      for (gimple *stmt : statements(body))
        walk_gimple_op(stmt, collect_fields, &walk);
  return collector.fields;
}

} // namespace rcopt::model
