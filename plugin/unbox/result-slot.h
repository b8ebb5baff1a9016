// SPDX-License-Identifier: GPL-3.0-or-later
// Frees handles from memory, where each box that is stored in them would escape.
//
// A result that is built in the caller's memory stays in a local variable until the return:
//
//   result->p = a;                  local.p = a;
//   loop: result->p = b;      =>    loop: local.p = b;
//   return result;                  result->p = local.p; return result;
//
// A local whose address goes to calls gives them a copy:
//
//   append (list, &v);        =>    copy = v; append (list, &copy); v = copy;
#pragma once

#include "unbox/webs.h"

namespace rcopt::unbox {

// Gives the calls that borrow a local handle a copy of it, so that the handle itself can live in
// registers. Only handles that a box of WEBS is stored in are worth it. Returns whether any was.
bool shelter_handles(const web_finder &webs);

// Localises the result of the current function, if nothing but plain accesses and modelled
// operations on struct boxes use the result's address. Returns whether it did.
bool localise_result();

} // namespace rcopt::unbox
