// SPDX-License-Identifier: GPL-3.0-or-later
// Places the plugin's passes in GCC's pipeline.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// The description of a pass called NAME whose remarks -fopt-info prints.
pass_data describe_pass(opt_pass_type type, const char *name);

// Inserts PASS beside the pass of GCC that has the dump name REFERENCE, such as "tree-ch2" or
// "ipa-inline". If GCC runs that pass under other numbers too, PASS goes beside this one alone.
void insert_pass(opt_pass *pass, pass_positioning_ops position, const char *reference);

// Has GCC call HANDLER at each EVENT.
void add_callback(plugin_event event, plugin_callback_func handler);

// Makes the garbage collector keep NODE until the compiler exits. Returns NODE.
tree keep_alive(tree node);

// Registers what the functions above need. Call it once, first.
void initialise_passes(const char *plugin_name);

} // namespace rcopt
