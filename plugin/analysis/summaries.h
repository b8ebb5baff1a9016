// SPDX-License-Identifier: GPL-3.0-or-later
// What calling a function does to reference counts. See also parameter-summary.h.
//
// A summary says what the source of a function means, whatever is done to its code later, so it
// holds for any copy that the linker picks. Summaries are computed on demand, before IPA.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// Whether STMT may drop a reference, read a count, synchronise, or run code that is not known.
// Reference counts must be exact at such a statement. A retain marker is no barrier unless it may
// notify the program; a release marker always is one.
bool is_barrier(gimple *stmt);

// Why STMT is a barrier and what its author can do about that, for a remark.
std::string explain_barrier(gimple *stmt);

// Whether a call of NODE is no barrier. It may take references, and drop the ones that it took.
bool is_quiet(cgraph_node *node);

// Whether the code of CALL that is in this translation unit may read a count.
bool may_read_count(gcall *call);

// Whether no exception can leave CALL. Unlike GCC, this sees through recursion with cleanups.
bool never_throws(gcall *call);
bool function_never_throws(cgraph_node *node);

// The call that made the reference which CALL consumes as its struct argument POSITION, if nothing
// can have dropped another reference since. Such a release destroys nothing that existed before.
gcall *maker_of_consumed_struct(gcall *call, unsigned position);

// From now on NODE is summarised from BODY, which has markers; or from its own again, if BODY is
// null.
void summarise_from(cgraph_node *node, function *body);

// Drops what is known of NODE, whose summarised body has improved.
void refresh_summary(cgraph_node *node);

void dump_summary(FILE *file, cgraph_node *node);

} // namespace rcopt
