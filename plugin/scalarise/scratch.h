// SPDX-License-Identifier: GPL-3.0-or-later
// Scratch bodies: private clones on which the passes try their changes, and which callers inline.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Makes a function current, without call graph edges, and gives it its edges back at the end.
class editing_scope {
public:
  explicit editing_scope(cgraph_node *node);
  ~editing_scope();
  editing_scope(const editing_scope &) = delete;
  editing_scope &operator=(const editing_scope &) = delete;
};

// Under -fPIC an exported function can be replaced at load time, but not while it is running. For
// as long as this lives, NODE calls itself by a local name. GCC does the same later.
class recursion_binding {
public:
  explicit recursion_binding(cgraph_node *node);
  ~recursion_binding();
  recursion_binding(const recursion_binding &) = delete;
  recursion_binding &operator=(const recursion_binding &) = delete;

  void make_permanent() { m_alias = nullptr; }

private:
  cgraph_node *m_node;
  cgraph_node *m_alias = nullptr;
};

// Whether NODE has nothing that rules out cloning it and moving code in it.
bool can_scalarise(cgraph_node *node);

// A clone of NODE with the same parameters, local to this translation unit.
cgraph_node *clone_function(cgraph_node *node, const char *suffix, bool numbered);

} // namespace rcopt
