// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the references that a caller takes only to hand them to a callee, or gets from it
// only to drop them.
#pragma once

#include "analysis/markers.h"

namespace rcopt {

// How one reference reaches the callee.
struct handover {
  unsigned argument;
  // If the argument is the address of a handle, the position of the counted pointer in it.
  std::optional<HOST_WIDE_INT> slot;
  gcall *retain;
  // For a handle, the caller's release after the call...
  gcall *release = nullptr;
  // ...and whether that reads the handle again.
  bool release_rereads = false;
};

// A reference in the result of a call, which the caller goes on to release.
struct owned_result {
  // If the result is a handle, the position of the counted pointer in it.
  std::optional<HOST_WIDE_INT> slot;
  marker release;
};

std::optional<owned_result> find_owned_result(gcall *call);

// Those with a release come in the order of their releases.
std::vector<handover> find_handovers(gcall *call);

} // namespace rcopt
