// A pure callee that is handed only a raw pointer reads the count through a weak self reference.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Account {
  std::weak_ptr<Account> self;
  int weight = 7;
};

__attribute__((noinline, pure)) static long load(const Account *s) {
  return s->weight * s->self.use_count();
}

__attribute__((noinline)) long measure(const std::shared_ptr<Account> &s, int rounds) {
  long total = 0;
  for (int i = 0; i < rounds; ++i) {
#ifdef NAIVE
    const std::shared_ptr<Account> &pinned = s;
#else
    const std::shared_ptr<Account> pinned = s;
#endif
    total += load(pinned.get());
  }
  return total;
}

int main() {
  auto s = std::make_shared<Account>();
  s->self = s;
  std::printf("%ld\n", measure(s, 3));
  std::printf("%ld\n", s.use_count());
}
