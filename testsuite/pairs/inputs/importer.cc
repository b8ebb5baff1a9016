#include "exports.h"

#include <cstdio>

#ifdef REPLACE
long peek(Ref value) {
  return value.use_count();
}

long look(const Ref &value) {
  return value.use_count();
}
#endif

int main() {
  const Ref value = std::make_shared<long>(7);
  long seen = 0;
  const long owners = by_reference(value, &seen).use_count();
  std::printf("%ld %ld ", in_register(value, 10), in_memory(value, {1, 100, 3}).second);
  std::printf("%ld %ld %ld %ld\n", seen, owners, through_helper(value), through_pointer(value));
}
