// SPDX-License-Identifier: GPL-3.0-or-later
// The rules by which references are gained, given up and lost along a path.
//
// An object is alive while the function holds a reference to it, its owner is alive, or something
// unknown shares it. Each operation ignores a value that is not a tracked pointer, and stops
// tracking an object that it has warned about, so that one bug gives one warning.
#pragma once

#include "check/path.h"

namespace rcopt::check {

// The object that POINTER points at or into must be alive.
void use(path &p, value pointer);

void retain(path &p, value object);
// Turns a floating reference into an ordinary one, or else retains.
void ref_sink(path &p, value object);
void release(path &p, value object);
// Hands a reference to whatever has just been made to `keep` OBJECT. The retain may come later.
void give(path &p, value object);
// KEEPER, which may be anything, takes a reference of its own.
void keep(path &p, value object, value keeper);
// Stops tracking OBJECT. Prefer `escape` in memory.h, which also handles a variable's address.
void untrack(path &p, symbol_id object);

// Makes ITEM live exactly as long as OWNER, or for ever if OWNER is not tracked.
void tie(path &p, value item, value owner);

enum class container_change {
  none,
  // Drops the item that was got or put under the key that the current call names.
  remove_item,
  remove_all,
  // Its items get a second keeper.
  share_items,
  // Its items may have been taken out with their references.
  overwrite,
  // Both of the last two.
  take_items,
};
void change_container(path &p, value container, container_change change);

// Checks the balance of OBJECT, which the path can reach no more after the place LOST.
void settle(path &p, symbol_id object, location_t lost);

} // namespace rcopt::check
