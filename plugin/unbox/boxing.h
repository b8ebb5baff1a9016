// SPDX-License-Identifier: GPL-3.0-or-later
// The code that allocates virtual objects after all.
#pragma once

#include "unbox/plan.h"

namespace rcopt::unbox {

// A call of the constructor of KIND. The result is in a variable of its own.
tree emit_box(emitter &code, const model::box_kind &kind, tree payload);

// Makes the reference that BOX is born with an ordinary one, if its family has floating references.
void emit_adoption(emitter &code, const model::box_family &family, tree box);

// Frees BOX, which is fresh from `emit_box`, unless it is null.
void emit_discard(emitter &code, const model::box_kind &kind, tree box);

// If the virtual BOX stands for a shared object, adds its references to that object's count.
void emit_lending(emitter &code, const object &box);
// Takes them back.
void emit_reclaiming(emitter &code, const object &box);

// Sends the code that it is given on to the handler of a failed allocation.
using failure_exit = std::function<void(emitter)>;

// Returns the pointer to each chosen object, by its position.
std::map<int, tree> emit_boxing(emitter &code, const boxing &request, const failure_exit &fail);

// The real pointer for the virtual address PLACE.
tree emit_address(emitter &code, const std::map<int, tree> &pointers, const value &place);

} // namespace rcopt::unbox
