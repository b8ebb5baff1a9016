// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sections.h"

#include "model/box.h"
#include "model/counted.h"
#include "model/cow.h"
#include "model/detach.h"
#include "model/fit.h"
#include "model/harmless.h"
#include "model/ownership.h"

namespace rcopt::model {

const std::vector<section> &sections() {
  static const std::vector<section> all = {
      {"layout", read_layout},         {"cow", read_cow},
      {"counted", read_counted},       {"harmless", read_harmless},
      {"atomic", read_atomic_methods}, {"detach", read_detach},
      {"ownership", read_ownership},   {"box", read_box},
      {"allocator", read_allocator},
  };
  return all;
}

} // namespace rcopt::model
