// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the counts of classes whose handle comes from a library and whose counting is the
// program's.
//
//   void add_ref (Node *node) { ++node->refs; }        // `refs` is a count
//   void add_ref (Node *node) { ++node->refs; log (); } // nothing is learnt
//
// The function is never a primitive for its name. The increments and decrements of the field are,
// wherever they stand, so whatever else the program's release function does stays.
#pragma once

namespace rcopt {

// Arranges for them to be found before any pass reads the models.
void register_revealed_counts();

} // namespace rcopt
