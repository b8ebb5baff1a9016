// An inline overrider that this file does not emit is not compared with, or it would not link.
// GCC 16's own guess at the callee would name it too.
// { dg-do run }
// { dg-options "-fno-devirtualize-speculatively" }
#include <memory>
#include <vector>
#include <cstdio>

struct Shape {
  virtual int area() const = 0;
  virtual ~Shape() {}
};
struct Square : Shape {
  int area() const override { return 4; }
};
// From the header of an optional library, which this program neither uses nor links.
extern int plugin_scale;
struct Fancy : Shape {
  ~Fancy() override;
  int area() const override { return plugin_scale; }
};
__attribute__((noipa)) int total(const std::vector<std::shared_ptr<Shape>> &v) {
  int s = 0;
  for (auto p : v)
    s += p->area();
  return s;
}

int main() {
  printf("%d\n", total({std::make_shared<Square>()}));
}
