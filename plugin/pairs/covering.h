// SPDX-License-Identifier: GPL-3.0-or-later
// Removes pairs across barriers, where this function holds another reference all the while.
//
//   void f (QString a) {                    void f (QString a) {
//     QString b = a;   // retain
//     unknown ();                     =>      unknown ();
//     use (b.size ()); // release             use (a.size ());
//   }                                       }
//
// The function then holds fewer references than in the source, but never none, so nothing dies
// earlier. The family must not show its exact count. It may show whether an object is shared: any
// handle that other code can test is one reference more than ours, so it is shared either way. If
// one of our own handles may be tested, two references stay.
//
// All this needs the pointer to stay within the function, or other code could drop our references.
#pragma once

#include "analysis/count-events.h"

namespace rcopt {

// Each group holds the markers on one name that can all go.
std::vector<std::vector<const count_event *>> find_covered_operations(const count_events &events);

} // namespace rcopt
