// SPDX-License-Identifier: GPL-3.0-or-later
// Every difference between the supported versions of GCC.
#pragma once

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "sreal.h"
#if BUILDING_GCC_MAJOR >= 14
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"
#include "ipa-fnsummary.h"
#include "ipa-inline.h"

// From builtins.h, which needs MPC's headers. Not every distribution installs those with GCC's.
unsigned int get_object_alignment(tree);

namespace rcopt {

// Gives CALL, which is about to be inlined, a copy of its callee's node.
inline void clone_node_for_inlining(cgraph_edge *call) {
#if BUILDING_GCC_MAJOR >= 16
  clone_inlined_nodes(call, true, true, false, nullptr);
#else
  clone_inlined_nodes(call, true, false, nullptr);
#endif
}

} // namespace rcopt
