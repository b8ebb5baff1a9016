// SPDX-License-Identifier: GPL-3.0-or-later
// Under -fPIC another library may replace an exported function, so its body proves nothing. That
// hardly ever happens, and one comparison shows it.
//
//   int f () {                         int f () {
//     ... g () ...              =>       if (&g != &g.localalias) return f.original ();
//   }                                    ... optimised with the body of g ...
//                                      }
#pragma once

#include "support/gcc.h"

namespace rcopt {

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

// The address of the body of DEFINITION, which no other library can change.
tree local_address_of(cgraph_node *definition);

class interposition_guards {
public:
  // Notes the calls of the whole file, so it must come before any change.
  interposition_guards();
  ~interposition_guards();
  interposition_guards(const interposition_guards &) = delete;
  interposition_guards &operator=(const interposition_guards &) = delete;

  // Lets the analyses trust the body of NODE, if it is exported.
  void trust(cgraph_node *node);

  // The trusted symbols that NODE may reach, and so may rely on.
  std::vector<cgraph_node *> relied_on_by(cgraph_node *node) const;

private:
  struct call {
    // Null unless it may be replaced.
    cgraph_node *symbol;
    cgraph_node *body;
  };

  std::unordered_map<cgraph_node *, std::vector<call>> m_calls;
  std::unordered_set<cgraph_node *> m_trusted;
};

// Whether a copy of NODE could stand in for it.
bool can_fall_back(cgraph_node *node);
cgraph_node *make_fallback(cgraph_node *node);

// Makes the current function call FALLBACK instead, if any of SYMBOLS has been replaced.
void guard_entry(const std::vector<cgraph_node *> &symbols, cgraph_node *fallback);

} // namespace rcopt
