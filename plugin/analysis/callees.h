// SPDX-License-Identifier: GPL-3.0-or-later
// Which bodies a call can run.
#pragma once

#include "model/harmless.h"

namespace rcopt {

// The function behind the symbol NODE, if its body is here and nothing can replace it; or null.
cgraph_node *trusted_definition(cgraph_node *node);

// The function that the direct call CALL runs, if its body is here and cannot be replaced at link
// or load time. Another copy of a COMDAT function may run instead, but it has the same source.
cgraph_node *known_callee(const gcall *call);

// Every function that CALL may run, if all have such a body. Covers virtual calls on classes whose
// derived classes are all known.
std::optional<std::vector<cgraph_node *>> possible_callees(const gcall *call);

// Whether SYMBOL has its body here, and only a library that is loaded first could replace it.
bool is_replaceable_at_load(cgraph_node *symbol);

// From now on `known_callee` trusts DEFINITION. Code that relies on that needs a test at run time.
void assume_not_replaced(const cgraph_node *definition);
void forget_assumed_definitions();

// Those tests follow the calls of the source. So the indirect calls of the current function stay
// unknown from now on, even if they become direct.
void mark_indirect_calls();

// The bodies in this file that CALL may run, although it may run others too.
std::vector<cgraph_node *> local_callees(const gcall *call);

// Records that the virtual CALL has been tested, and runs one of its `local_callees`.
void mark_as_reaching_local_callees(gcall *call);
bool is_marked_as_reaching_local_callees(const gcall *call);

// What the models say of CALL's callee. A body in this translation unit overrules them.
std::optional<model::harmless_kind> harmless_call_kind(const gcall *call);

// The body that NODE is summarised from: its own, unless another has been set.
function *summarised_body(cgraph_node *node);
bool is_summarised_from_markers(cgraph_node *node);
void set_summarised_body(cgraph_node *node, function *body);

// The declared type of the parameter of CALL at POSITION, or null.
tree parameter_type(const gcall *call, unsigned position);

// Whether the type of CALL's callee has a pointer to const at POSITION.
bool takes_pointer_to_const(const gcall *call, unsigned position);

// The parameter of FN at POSITION, or null.
tree parameter_at(function *fn, unsigned position);

} // namespace rcopt
