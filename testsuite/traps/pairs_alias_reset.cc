// The const reference that seems to keep the object alive is reset through another parameter.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Texture {
  int id;
  explicit Texture(int i) : id(i) {}
  ~Texture() { std::printf("free %d\n", id); }
};
using Ref = std::shared_ptr<Texture>;

__attribute__((noinline)) void rebind(const Ref &shown, Ref &slot, const Ref &replacement) {
#ifdef NAIVE
  const Texture *hold = shown.get();
#else
  const Ref hold = shown;
#endif
  const int old_id = hold->id;
  slot = replacement;
  std::printf("replaced %d with %d\n", old_id, slot->id);
}

int main() {
  Ref a = std::make_shared<Texture>(1), b, fresh = std::make_shared<Texture>(2);
  rebind(a, b, fresh);
  rebind(a, a, fresh);
  std::puts("done");
}
