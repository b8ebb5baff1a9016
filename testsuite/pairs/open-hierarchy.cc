// A virtual call is no barrier if it goes to one of this file's quiet overriders, and one
// otherwise.
// { dg-do run }
// { dg-plain-sources "inputs/other-shape.cc" }
#include "inputs/shape.h"

#include <cstdio>

struct Square : Shape {
  long size() const override;
  long side = 3;
};
long Square::size() const {
  return side * side;
}

struct Line : Shape {
  long size() const override { return 1; }
};

__attribute__((noipa)) long total(const std::vector<std::shared_ptr<Shape>> &shapes) {
  long sum = 0;
  for (std::shared_ptr<Shape> shape : shapes) // { dg-optimized "a flag restores it" }
    sum = 100 * sum + shape->size();
  return sum;
}

__attribute__((noipa)) long by_value(const Shape &shape, const std::shared_ptr<long> &factor) {
  return shape.scaled(factor); // { dg-optimized "a flag restores it" }
}

int main() {
  const auto counter = make_counter();
  std::printf("%ld\n", total({std::make_shared<Square>(), counter, std::make_shared<Line>()}));
  const auto factor = std::make_shared<long>(7);
  std::printf("%ld %ld\n", by_value(Line(), factor), by_value(*counter, factor));
  std::printf("%ld\n", factor.use_count());
  try {
    total({make_thrower()});
  } catch (long owners) {
    std::printf("caught %ld\n", owners);
  }
}
