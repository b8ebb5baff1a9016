// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/passes.h"

namespace rcopt {
namespace {

const char *owner;
tree kept_trees;
const ggc_root_tab roots[] = {
    {&kept_trees, 1, sizeof(tree), gt_ggc_mx_tree_node, gt_pch_nx_tree_node}, LAST_GGC_ROOT_TAB};

} // namespace

pass_data describe_pass(opt_pass_type type, const char *name) {
  const unsigned required = type == GIMPLE_PASS ? PROP_cfg | PROP_ssa : 0;
  return {type, name, OPTGROUP_OTHER, TV_PLUGIN_RUN, required, 0, 0, 0, 0};
}

void insert_pass(opt_pass *pass, pass_positioning_ops position, const char *reference) {
  const opt_pass *neighbour = g->get_passes()->get_pass_by_name(reference);
  gcc_assert(neighbour);
  register_pass_info place = {pass, neighbour->name, neighbour->static_pass_number, position};
  register_callback(owner, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
}

void add_callback(plugin_event event, plugin_callback_func handler) {
  register_callback(owner, event, handler, nullptr);
}

tree keep_alive(tree node) {
  kept_trees = tree_cons(NULL_TREE, node, kept_trees);
  return node;
}

void initialise_passes(const char *plugin_name) {
  owner = plugin_name;
  register_callback(owner, PLUGIN_REGISTER_GGC_ROOTS, nullptr, const_cast<ggc_root_tab *>(roots));
}

} // namespace rcopt
