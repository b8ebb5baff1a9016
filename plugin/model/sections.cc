// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sections.h"

#include "model/fit.h"

namespace rcopt::model {

const std::vector<section> &sections() {
  static const std::vector<section> all = {
      {"layout", read_layout},
  };
  return all;
}

} // namespace rcopt::model
