// SPDX-License-Identifier: GPL-3.0-or-later
// The parts that a model file may have.
#pragma once

#include "model/document.h"

namespace rcopt::model {

struct section {
  // The top-level key.
  const char *key;
  // Called for each item under the key, so both [key] and [[key]] work.
  void (*read)(const value &item);
};

// In the order in which they are read.
const std::vector<section> &sections();

} // namespace rcopt::model
