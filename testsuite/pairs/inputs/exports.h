#include <memory>

using Ref = std::shared_ptr<long>;
struct Triple {
  long first, second, third;
};

long peek(Ref value);
long in_register(const Ref &value, int scale);
Triple in_memory(const Ref &value, Triple start);
Ref by_reference(const Ref &value, long *seen);
long through_helper(const Ref &value);
long look(const Ref &value);
long through_pointer(const Ref &value);
