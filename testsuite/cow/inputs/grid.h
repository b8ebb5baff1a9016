#pragma once

#include "shared-buffer.h"

struct Grid {
  Buffer<Buffer<int>> rows;
  void blend(int x, int to, int from);
};
