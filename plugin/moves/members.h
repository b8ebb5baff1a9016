// SPDX-License-Identifier: GPL-3.0-or-later
// Calls of the containers' member functions, before any has been inlined.
#pragma once

#include "model/cow.h"

namespace rcopt::moves {

struct member_call {
  enum class kind {
    copy_constructor,
    other_constructor,
    destructor,
    copy_assignment,
    move_assignment,
    // Any other that is const.
    reader,
    writer,
  };

  kind what;
  // The first template argument of the class, if it has any.
  std::string element;
  // It may take the buffer of its argument, as a move or a swap does.
  bool takes_buffer = false;

  // Whether the container may give up or write to the buffer that it had.
  bool may_lose_buffer() const { return what >= kind::destructor && what != kind::reader; }
  // Whether it could hold a buffer that came from OTHER's container.
  bool may_share_with(const member_call &other) const {
    return element.empty() || other.element.empty() || element == other.element;
  }
};

// Nothing unless STMT calls a member function of one of FAMILY's classes.
std::optional<member_call> as_member_call(const gimple *stmt, const model::cow_family &family);

// Whether ROOT is made for one run of USER alone. The object of `auto &&t = make()` has no name
// either.
bool is_temporary(tree root, const gimple *user, function *fn);

// The variable or the SSA pointer that ADDRESS is a constant distance from.
tree root_of_address(tree address);

} // namespace rcopt::moves
