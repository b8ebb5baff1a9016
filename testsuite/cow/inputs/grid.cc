#include "grid.h"

void Grid::blend(int x, int to, int from) {
  rows[to][x] += rows[from][x] + rows[from][x - 1] + rows[to][x - 1];
}
