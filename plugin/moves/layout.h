// SPDX-License-Identifier: GPL-3.0-or-later
// Where a container that can be moved keeps its header and its count.
#pragma once

#include "model/cow.h"

namespace rcopt::moves {

// Offsets and sizes are in bytes.
struct layout {
  const model::cow_family *family = nullptr;
  HOST_WIDE_INT header_pointer = 0;
  // The pointers to arrays that each handle owns alone.
  std::vector<HOST_WIDE_INT> tables;
  HOST_WIDE_INT header_size = 0;
  HOST_WIDE_INT count_offset = 0;
  HOST_WIDE_INT count_size = 0;
  // Copying and destroying an element have no effect.
  bool has_trivial_elements = false;
};

// Measures the containers among the variables of the unit. Call it before -flto strips the types.
void measure_containers();

// Null unless TYPE was measured, and its model allows moves.
const layout *layout_of(tree type);

// Whether `measure_containers` found any.
bool unit_has_containers();

// The variables of FN, and the pointer to its result if that is built in place.
std::vector<tree> objects_of(function *fn);
tree type_of_object(tree object);

} // namespace rcopt::moves
