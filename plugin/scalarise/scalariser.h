// SPDX-License-Identifier: GPL-3.0-or-later
// The IPA pass that brings functions into a form in which handles are SSA names, for the body
// passes.
//
//   tmp = get_mesh (object);               p = object->mesh;
//   n = tmp.operator-> ()->size;     =>    retain (p);
//   tmp.~shared_ptr ();                    n = p->size;
//                                          release (p);
//
// Callees first, it clones a function into a scratch body, marks the primitives, inlines the
// scratch bodies of wrappers, and runs GCC's scalar passes. If the body passes then gain enough, it
// repeats the same steps on the real function. A function that gains nothing is never touched.
#pragma once

#include "scalarise/body-pass.h"

namespace rcopt {

// PASSES run in this order in each phase. With none, nothing is registered.
void register_scalariser(std::vector<const body_pass *> passes);

// The rest is for a body pass that is running.

// Whether CALLEE can have variants. If so, it is summarised from a scalarised body from now on.
bool has_scalarised_body(cgraph_node *callee);

enum class variant_kind {
  any,
  // The edit is right only if the function then turns out to be quiet.
  quiet,
};

// A local function with the scalarised body of CALLEE, as changed by EDIT, which works on `cfun`.
// Null unless the passes gain more in it than in CALLEE. Calls with the same CALLEE and KEY share
// it.
cgraph_node *variant_of(cgraph_node *callee, const std::string &key, variant_kind kind,
                        const std::function<void()> &edit);

// Whether FNDECL was made by `variant_of`.
bool is_variant(tree fndecl);

} // namespace rcopt
