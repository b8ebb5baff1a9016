// The owning local looks private, but its address leaves as a tagged integer and is used to reset
// it.
// { dg-do run }
#include <cstdint>
#include <cstdio>
#include <memory>

struct Timer {
  int period = 30;
  ~Timer() { std::puts("timer destroyed"); }
};
using Ref = std::shared_ptr<Timer>;

static std::uintptr_t cookie;

__attribute__((noipa)) static void poll_events() {
  if (cookie & 1)
    reinterpret_cast<Ref *>(cookie - 1)->reset();
  cookie = 0;
}

__attribute__((noinline)) void wait_once() {
  Ref owner = std::make_shared<Timer>();
  cookie = reinterpret_cast<std::uintptr_t>(&owner) + 1;
#ifdef NAIVE
  const Timer *hold = owner.get();
#else
  const Ref hold = owner;
#endif
  const int period = hold->period;
  poll_events();
  std::printf("waited %d\n", period);
}

int main() {
  wait_once();
  std::puts("done");
}
