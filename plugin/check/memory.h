// SPDX-License-Identifier: GPL-3.0-or-later
// Operands, loads and stores along a path.
//
// A local variable whose address has not escaped is followed exactly. Other memory is assumed to
// keep what was read from it, so that two tests of `self->flag` agree. That can hide a path from
// the checker, but does not invent one.
#pragma once

#include "check/path.h"

namespace rcopt::check {

// The value of the GIMPLE operand OPERAND, which may be a memory reference.
value evaluate(path &p, tree operand);
// Gives the SSA name or memory reference TARGET the value GIVEN.
void assign(path &p, tree target, value given);
// Forgets what TARGET holds, as its scope ends.
void end_lifetime(path &p, tree target);
// ADDRESS moved by BYTES, which may be unknown.
value advance(path &p, value address, value bytes);

value load(path &p, value address);
void store(path &p, value address, value given);

// Gives up on the object that POINTER points at or into, and on what a variable there holds.
void escape(path &p, value pointer);
// Gives up on what the local variable at ADDRESS holds now, but not on what it is given later.
void flush_variable(path &p, value address);
// The local variable that ADDRESS points into, or null.
tree variable_at(const path &p, value address);

// Forgets what an unknown function may have overwritten.
void forget_shared_memory(path &p);
// Forgets what was learnt from the loop header at HEADER_POSITION onwards.
void forget_iteration(path &p, int header_position);

// Whether KNOWN is a cell of a variable that only this function can reach.
bool is_private_cell(const path &p, const fact &known);
// Whether KNOWN is the cell that a parameter points to.
bool is_parameter_cell(const path &p, const fact &known);

} // namespace rcopt::check
