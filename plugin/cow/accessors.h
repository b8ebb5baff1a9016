// SPDX-License-Identifier: GPL-3.0-or-later
// Inlines accessors into loops.
//
// GCC's inliner weighs a function such as `at(row, column)` or `append` together with all its code
// for detaching, and so leaves a call where an unchecked twin would be inlined. A call hides the
// checks from the COW pass. An accessor here is any function that makes a check, and whose fast
// path is short once the checks are gone.
#pragma once

namespace rcopt::cow {

void register_accessor_passes();

} // namespace rcopt::cow
