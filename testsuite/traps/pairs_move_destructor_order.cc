// Turning a last-use copy into a move ends the object's life before later output and other
// destructors.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Resource {
  const char *name;
  explicit Resource(const char *n) : name(n) {}
  ~Resource() { std::printf("close %s\n", name); }
};

__attribute__((noinline)) static void describe(std::shared_ptr<Resource> r) {
  std::printf("using %s\n", r->name);
}

__attribute__((noinline)) void transaction() {
  auto database = std::make_shared<Resource>("database");
  Resource cursor("cursor");
#ifdef NAIVE
  describe(std::move(database));
#else
  describe(database);
#endif
}

int main() {
  transaction();
  std::puts("done");
}
