// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/webs.h"

#include "analysis/markers.h"
#include "analysis/operand-ownership.h"
#include "support/ranges.h"
#include "unbox/operations.h"

namespace rcopt::unbox {
namespace {

// Larger objects would not fit in registers.
constexpr HOST_WIDE_INT max_object_bytes = 96;

std::optional<site> as_site(gcall *call) {
  tree result = gimple_call_lhs(call);
  if (!result || TREE_CODE(result) != SSA_NAME || !POINTER_TYPE_P(TREE_TYPE(result)))
    return std::nullopt;
  for (const model::box_operation *operation : operations_at(call))
    if (operation->makes_result())
      return site{call, operation->family, nullptr};
  return allocation_at(call);
}

bool is_handle_release(const gimple *stmt) {
  const std::optional<marker> operation = as_marker(stmt);
  return operation && !operation->what->is_retain();
}

// Numbers the connected groups of the names that the results of some sites flow to.
class name_groups {
public:
  explicit name_groups(const std::vector<site> &sites) {
    for (const site &source : sites)
      add(gimple_call_lhs(source.call));
    for (size_t i = 0; i < m_names.size(); i++)
      for (gimple *user : users(m_names[i]))
        if (tree next = forwarded_name(user, m_names[i])) {
          const unsigned other = root(add(next));
          m_parent[other] = root(i);
        }
  }

  const std::vector<tree> &names() const { return m_names; }
  bool contains(tree name) const {
    return TREE_CODE(name) == SSA_NAME && m_position.count(SSA_NAME_VERSION(name));
  }
  unsigned group_of(tree name) { return root(m_position.at(SSA_NAME_VERSION(name))); }

private:
  unsigned add(tree name) {
    const auto [entry, is_new] = m_position.try_emplace(SSA_NAME_VERSION(name), m_names.size());
    if (is_new) {
      m_names.push_back(name);
      m_parent.push_back(entry->second);
    }
    return entry->second;
  }

  unsigned root(unsigned position) {
    while (m_parent[position] != position)
      position = m_parent[position] = m_parent[m_parent[position]];
    return position;
  }

  std::vector<tree> m_names;
  std::vector<unsigned> m_parent;
  std::unordered_map<unsigned, unsigned> m_position;
};

// The pointer through which STMT stores, or null.
tree stored_through(const gimple *stmt) {
  tree base = gimple_store_p(stmt) ? get_base_address(gimple_get_lhs(stmt)) : NULL_TREE;
  return base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
}

// The groups that have a user which ENDS_LIFE, and those stored in an object of such a group.
std::set<unsigned> mortal_groups(name_groups &groups, bool (*ends_life)(const gimple *)) {
  std::set<unsigned> mortal;
  for (tree name : groups.names())
    for (gimple *user : users(name))
      if (ends_life(user))
        mortal.insert(groups.group_of(name));
  for (tree name : groups.names())
    for (gimple *user : users(name))
      if (tree holder = stored_through(user))
        if (groups.contains(holder) && mortal.count(groups.group_of(holder)))
          mortal.insert(groups.group_of(name));
  return mortal;
}

} // namespace

std::optional<site> allocation_at(gcall *call) {
  site found = {call, nullptr, model::allocator_of(gimple_call_fndecl(call)), 1,
                gimple_call_fndecl(call)};
  if (!found.allocator)
    return std::nullopt;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree factor = found.arguments.emplace_back(gimple_call_arg(call, i));
    if (!tree_fits_shwi_p(factor) || tree_to_shwi(factor) <= 0 ||
        tree_to_shwi(factor) > max_object_bytes / found.size)
      return std::nullopt;
    found.size *= tree_to_shwi(factor);
  }
  return found;
}

tree forwarded_name(gimple *user, tree name) {
  tree result = is_a<gphi *>(user) ? gimple_phi_result(user) : gimple_get_lhs(user);
  if (!result || TREE_CODE(result) != SSA_NAME || !POINTER_TYPE_P(TREE_TYPE(result)))
    return NULL_TREE;
  const auto oracle = [](const gcall *call, unsigned position) {
    const auto returns_it = [&](const model::box_operation *op) { return op->returns == position; };
    return any_operation(call, returns_it) ? parameter_use::forwards : parameter_use::unknown;
  };
  const operand_ownership use = classify(user, name, value_ownership::borrowed, oracle);
  const bool passes_on = use == operand_ownership::forwarding_borrow ||
                         use == operand_ownership::reborrow ||
                         use == operand_ownership::interior_pointer;
  return passes_on ? result : NULL_TREE;
}

bool is_release(const gimple *stmt) {
  const auto ends_life = [](const model::box_operation *operation) {
    return operation->effect == model::box_effect::release ||
           operation->effect == model::box_effect::free;
  };
  return is_handle_release(stmt) || any_operation(stmt, ends_life) ||
         (is_gimple_call(stmt) && model::allocator_freed_by(gimple_call_fndecl(stmt)));
}

web_finder::web_finder(bool takes_all) {
  std::vector<site> candidates;
  for (gcall *call : calls(cfun))
    if (const std::optional<site> found = as_site(call))
      candidates.push_back(*found);
  name_groups groups(candidates);
  const std::set<unsigned> released = mortal_groups(groups, is_release);
  const std::set<unsigned> held = mortal_groups(groups, is_handle_release);

  std::map<unsigned, unsigned> web_of_group;
  for (site &found : candidates) {
    const unsigned group = groups.group_of(gimple_call_lhs(found.call));
    if (!takes_all &&
        !(found.allocator && found.allocator->needs_handle ? held : released).count(group))
      continue;
    found.web = web_of_group.try_emplace(group, web_of_group.size()).first->second;
    m_webs.resize(web_of_group.size());
    m_webs[found.web].sites.push_back(m_site_at[found.call] = &m_sites.emplace_back(found));
  }
  for (tree name : groups.names())
    if (const auto found = web_of_group.find(groups.group_of(name)); found != web_of_group.end()) {
      m_web_of[SSA_NAME_VERSION(name)] = found->second;
      m_webs[found->second].names.push_back(name);
    }
}

const site *web_finder::site_at(const gimple *stmt) const {
  const auto found = m_site_at.find(stmt);
  return found == m_site_at.end() ? nullptr : found->second;
}

std::optional<unsigned> web_finder::web_of(tree name) const {
  const auto found =
      TREE_CODE(name) == SSA_NAME ? m_web_of.find(SSA_NAME_VERSION(name)) : m_web_of.end();
  return found == m_web_of.end() ? std::nullopt : std::optional(found->second);
}

bool liveness::is_live_in(tree name, basic_block block) {
  const auto [entry, is_new] = m_live_in.try_emplace(SSA_NAME_VERSION(name));
  if (is_new)
    entry->second = blocks_where_live(name);
  return entry->second.count(block->index);
}

bool liveness::is_live_on(tree name, edge path) {
  for (gphi *phi : phis(path->dest))
    if (PHI_ARG_DEF_FROM_EDGE(phi, path) == name)
      return true;
  return gimple_bb(SSA_NAME_DEF_STMT(name)) != path->dest && is_live_in(name, path->dest);
}

bool liveness::is_live_at(tree name, gimple *stmt) {
  const std::vector<gimple *> readers = users(name);
  for (gimple_stmt_iterator at = gsi_for_stmt(stmt); !gsi_end_p(at); gsi_next(&at)) {
    if (gsi_stmt(at) == SSA_NAME_DEF_STMT(name))
      return false;
    if (std::count(readers.begin(), readers.end(), gsi_stmt(at)))
      return true;
  }
  const std::vector<edge> paths = successors(gimple_bb(stmt));
  return std::any_of(paths.begin(), paths.end(), [&](edge path) { return is_live_on(name, path); });
}

} // namespace rcopt::unbox
