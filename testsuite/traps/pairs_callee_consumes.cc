// A by-value parameter cannot be borrowed when the callee sometimes resets it or moves from it.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Message {
  int id;
  explicit Message(int i) : id(i) {}
  ~Message() { std::printf("message %d freed\n", id); }
};
using Ref = std::shared_ptr<Message>;
static Ref deferred;

#ifdef NAIVE
__attribute__((noinline)) static int route(Ref &m) {
#else
__attribute__((noinline)) static int route(Ref m) {
#endif
  const int id = m->id;
  if (id % 3 == 1)
    m.reset();
  if (id % 3 == 2)
    deferred = std::move(m);
  return id;
}

int main() {
  for (int i = 0; i < 3; ++i) {
    Ref m = std::make_shared<Message>(i);
    const int id = route(m);
    std::printf("routed %d, caller still has it: %d\n", id, m != nullptr);
  }
  deferred.reset();
  std::puts("done");
}
