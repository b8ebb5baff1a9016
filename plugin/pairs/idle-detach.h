// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a local copy of a container from detaching, if it is only read.
//
//   QString name = person.name ();          QString name = person.name ();
//   name.detach ();  // in front ()    =>   if (name is null or raw) name.detach ();
//   return *name.ptr;                       return *name.ptr;
//
// The copy then shares its buffer for longer. That cannot be seen if nothing writes the elements or
// looks at a count until the copy dies. Its retain and release become an ordinary pair.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Works on the current function. Returns the gain.
int skip_idle_detaches();

} // namespace rcopt
