// SPDX-License-Identifier: GPL-3.0-or-later
// The calls that make boxes, and the names that those boxes travel through.
#pragma once

#include "model/box.h"

namespace rcopt::unbox {

// A call whose result is a new box.
struct site {
  gcall *call;
  // One of these two is null.
  const model::box_family *family;
  const model::allocator *allocator;
  // For plain memory: its size, and how to ask for it.
  HOST_WIDE_INT size = 0;
  tree function = NULL_TREE;
  std::vector<tree> arguments = {};
  unsigned web = 0;

  model::on_exhaustion failure() const { return family ? family->failure : allocator->failure; }
  // What to call its box in a remark.
  std::string box_name() const { return family ? family->name : "heap object"; }
};

// Names that PHIs and copies connect, and the sites that feed them.
struct web {
  std::vector<tree> names;
  std::vector<const site *> sites;
};

// Finds the sites of the current function whose boxes may be released in it.
class web_finder {
public:
  // With TAKES_ALL, also those whose release cannot be seen yet.
  explicit web_finder(bool takes_all = false);
  web_finder(const web_finder &) = delete;

  const std::deque<site> &sites() const { return m_sites; }
  const std::vector<web> &webs() const { return m_webs; }
  const site *site_at(const gimple *stmt) const;
  // NAME may be any operand.
  std::optional<unsigned> web_of(tree name) const;

private:
  std::deque<site> m_sites;
  std::vector<web> m_webs;
  std::unordered_map<const gimple *, const site *> m_site_at;
  std::unordered_map<unsigned, unsigned> m_web_of;
};

// CALL as a site, if it allocates a small piece of plain memory.
std::optional<site> allocation_at(gcall *call);

// The name that USER passes the pointer NAME on to, perhaps displaced; or null.
tree forwarded_name(gimple *user, tree name);

// Whether STMT drops a reference to its operand, or frees it.
bool is_release(const gimple *stmt);

// Which SSA names are still needed where. Each name's range is found when it is first asked for.
class liveness {
public:
  // On entry to BLOCK, after its PHIs.
  bool is_live_in(tree name, basic_block block);
  // Also if a PHI takes it from PATH.
  bool is_live_on(tree name, edge path);
  // Just before STMT.
  bool is_live_at(tree name, gimple *stmt);

private:
  std::unordered_map<unsigned, std::set<int>> m_live_in;
};

} // namespace rcopt::unbox
