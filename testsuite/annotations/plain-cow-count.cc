// An array whose count is not atomic needs only its fields marked, also when loops are optimised at
// link time.
// { dg-do run }
// { dg-variants "" "-flto" }
#include <cstdio>
#include <rcopt.h>

struct Block {
  RCOPT_COW_COUNT int owners = 1;
  RCOPT_COW_ELEMENTS int items[64] = {};
};

struct Array {
  Array() : block(new Block) {}
  Array(const Array &other) : block(other.block) { ++block->owners; }
  ~Array() {
    if (--block->owners == 0)
      delete block;
  }
  [[gnu::noipa]] void detach() {
    --block->owners;
    block = new Block(*block);
    block->owners = 1;
    std::puts("detached");
  }
  int &operator[](int i) {
    if (block->owners != 1)
      detach();
    return block->items[i];
  }
  RCOPT_COW_HANDLE Block *block;
};

[[gnu::noipa]] void fill(Array &array, int count) {
  for (int i = 0; i < count; ++i) // { dg-optimized "" }
    array[i] = i;
}

int main() {
  Array first, second = first;
  fill(second, 0);
  std::puts("still shared");
  fill(second, 64);
  std::printf("%d %d\n", first[63], second[63]);
}
