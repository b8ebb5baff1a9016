// SPDX-License-Identifier: GPL-3.0-or-later
// Which statements a virtual box may outlast.
//
//   box = PyFloat_FromDouble (x);           box = PyLong_FromLong (5);
//   PyEval_SaveThread ();                   n = Py_REFCNT (five);
//   global = box;  // too late to allocate  // `box` is `five`, and must be counted
#pragma once

#include "model/box.h"

namespace rcopt::unbox {

// Whether STMT calls a function that the context of FAMILY is known to outlast.
bool is_library_call(gimple *stmt, const model::box_family &family);

// Whether STMT may change what the constructors of FAMILY depend on.
bool may_change_context(gimple *stmt, const model::box_family &family);

// Whether STMT may read the count of an object that FAMILY shares.
bool may_read_shared_count(gimple *stmt, const model::box_family &family);

} // namespace rcopt::unbox
