// Two handles hold the same address but different control blocks, so one does not cover the other.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Owner {
  const char *name;
  ~Owner() { std::printf("%s released\n", name); }
};
static int setting = 42;

__attribute__((noinline)) void use(const std::shared_ptr<int> &stable,
                                   std::shared_ptr<int> &lease) {
  const std::shared_ptr<int> outer = stable;
  if (lease != outer)
    return;
#ifdef NAIVE
  const std::shared_ptr<int> &inner = outer;
#else
  const std::shared_ptr<int> inner = lease;
#endif
  lease.reset();
  std::printf("value %d\n", *inner);
}

static std::shared_ptr<int> view(const char *name) {
  return std::shared_ptr<int>(std::shared_ptr<Owner>(new Owner{name}), &setting);
}

int main() {
  std::shared_ptr<int> stable = view("stable"), lease = view("lease");
  use(stable, lease);
  std::puts("done");
}
