// An exception that leaves the function between a retain and its release leaves the retain done.
// { dg-do run }
// { dg-pkg "jansson" }
#include <cstdio>
#include <initializer_list>
#include <jansson.h>

__attribute__((noinline)) static int checked(int value) {
  if (value < 0)
    throw value;
  return value;
}

__attribute__((noipa)) static int leaks_on_throw(json_t *held, int value) {
  json_incref(held); // { dg-optimized "removed a retain/release pair" }
  const int result = value % 2 ? checked(value) : held->type;
  json_decref(held);
  return result;
}

int main() {
  json_t *held = json_array();
  for (int value : {2, 1, -1})
    try {
      leaks_on_throw(held, value);
    } catch (int) {
    }
  std::printf("%zu\n", held->refcount);
}
