// The copy is the last use on the normal path only, because the catch block reads the source again.
// { dg-do run }
#include <cstdio>
#include <memory>
#include <vector>

using Ref = std::shared_ptr<int>;
static std::vector<Ref> accepted;

__attribute__((noinline)) static void submit(Ref r) {
  if (*r < 0)
    throw *r;
  accepted.push_back(std::move(r));
}

__attribute__((noinline)) void try_submit(int value) {
  Ref r = std::make_shared<int>(value);
  try {
#ifdef NAIVE
    submit(std::move(r));
#else
    submit(r);
#endif
  } catch (int) {
    std::printf("rejected %d\n", r ? *r : 0);
  }
}

int main() {
  for (int value : {4, -5, 6})
    try_submit(value);
  std::printf("%zu accepted\n", accepted.size());
}
