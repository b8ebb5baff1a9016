// SPDX-License-Identifier: GPL-3.0-or-later
// The standard and GCC headers that the plugin uses, in the order that GCC requires.
// Include this before anything else: GCC poisons names that the standard headers use.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#define INCLUDE_MEMORY
#include "gcc-plugin.h"
#include "bversion.h"

#include "backend.h"
#include "target.h"
#include "tree.h"
#include "gimple.h"
#include "predict.h"
#include "tree-pass.h"
#include "context.h"
#include "pass_manager.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "alias.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "attribs.h"
#include "attr-fnspec.h"
#include "calls.h"
#include "cfganal.h"
#include "cfgcleanup.h"
#include "cfgloop.h"
#include "cfgloopmanip.h"
#include "except.h"
#include "internal-fn.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimple-walk.h"
#include "gimple-predict.h"
#include "gimple-pretty-print.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "tree-pretty-print.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "tree-ssa-loop-manip.h"
#include "tree-ssa-loop-niter.h"
#include "ipa-utils.h"
#include "spellcheck.h"

#include "support/compat.h"
