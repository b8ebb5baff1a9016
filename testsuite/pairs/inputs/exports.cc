#include "exports.h"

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

long through_pointer(const Ref &value) {
  long (*const targets[])(const Ref &) = {helper};
  const Ref copy = value;
  return targets[0](copy);
}
