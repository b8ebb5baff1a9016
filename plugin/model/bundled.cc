// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/bundled.h"

namespace rcopt::model {

std::vector<bundled_model> bundled_models() {
  return {
#include "bundled-models.inc"
  };
}

} // namespace rcopt::model
