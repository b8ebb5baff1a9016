#include <memory>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual long size() const = 0;
  virtual long scaled(std::shared_ptr<long> factor) const { return *factor; }
};

// The size of one is its number of owners. The other throws that number.
std::shared_ptr<Shape> make_counter();
std::shared_ptr<Shape> make_thrower();
