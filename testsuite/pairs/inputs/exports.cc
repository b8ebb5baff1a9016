#include "exports.h"

// It stands first so that it is visited last, when `look` is trusted already.
long through_pointer(const Ref &value) {
  long (*target)(const Ref &) = look;
  const Ref copy = value;
  return target(copy);
}

long look(const Ref &value) {
  return *value;
}

long peek(Ref value) {
  return *value;
}

long in_register(const Ref &value, int scale) {
  return peek(value) * scale;
}

Triple in_memory(const Ref &value, Triple start) {
  start.second += peek(value);
  return start;
}

Ref by_reference(const Ref &value, long *seen) {
  *seen = peek(value);
  return value;
}

__attribute__((noinline)) static long helper(const Ref &value) {
  return peek(value);
}

long through_helper(const Ref &value) {
  const Ref copy = value;
  return helper(copy);
}
