// SPDX-License-Identifier: GPL-3.0-or-later
// A pass that works on scalarised bodies. Each method that takes no statement works on `cfun`.
#pragma once

#include "analysis/heat.h"

namespace rcopt {

// What a function contains that a pass cares about. The pass chooses the meaning of the bits.
using ingredients = std::uint64_t;

// A gain is a saving of time, weighted by `weight_of`. A pair of cheap operations gains 1.
constexpr int gain_per_pair = 4;

class body_pass {
public:
  virtual ~body_pass() = default;

  // Whether a translation unit that calls FNDECL is worth a look.
  virtual bool is_trigger(tree fndecl) const = 0;
  // STMT is a statement of the source or of a scalarised body.
  virtual ingredients ingredients_of(gimple *stmt) const = 0;
  // Whether a gain could start at a statement that has FOUND, in itself or in its callee.
  virtual bool is_opportunity(ingredients found) const = 0;
  // Whether a function that has FOUND, in itself and in the callees that may be inlined, may gain.
  virtual bool may_gain(ingredients found) const = 0;
  // Whether it may gain by calling variants of its callees, which have IN_CALLEES.
  virtual bool may_gain_with_callees(ingredients /*found*/, ingredients /*in_callees*/) const {
    return false;
  }
  // The size up to which a callee with BODY, which has FOUND, is worth inlining into a loop.
  virtual int size_worth_inlining(function * /*body*/, ingredients /*found*/) const { return 0; }
  // Whether CALL must stay a call.
  virtual bool keeps_call(const gcall *) const { return false; }

  // Runs on all the functions of a call cycle, before any of them is simplified.
  virtual void prepare() const {}
  // Makes the changes that callers gain from too, when they inline the body. Returns the gain.
  virtual int simplify() const { return 0; }
  // Runs on the scratch body after all passes have simplified it. Returns what `finish` would gain.
  // Its missed remarks are printed only if the function is not committed.
  virtual int estimate() const = 0;
  // Makes the other changes, in the real function only, and says what it missed.
  virtual void finish() const = 0;
};

} // namespace rcopt
