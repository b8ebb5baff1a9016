#include "shape.h"

template <bool throws> struct Counter : Shape, std::enable_shared_from_this<Counter<throws>> {
  long size() const override {
    const long owners = this->weak_from_this().use_count();
    return throws ? throw owners : owners;
  }
  long scaled(std::shared_ptr<long> factor) const override {
    const auto taken = std::move(factor);
    return taken.use_count();
  }
};

std::shared_ptr<Shape> make_counter() {
  return std::make_shared<Counter<false>>();
}
std::shared_ptr<Shape> make_thrower() {
  return std::make_shared<Counter<true>>();
}
