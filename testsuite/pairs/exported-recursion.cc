// Under -fPIC a running function is not replaced, so its calls of itself are known.
// { dg-do run }
#include "inputs/traced.h"

int exported_length(Ref node) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  return node->next ? 1 + exported_length(node->next) : 1;
}

// This body can run under its other name while its own leads elsewhere.
extern "C" int aliased_length(Ref node) {
  // { dg-not-optimized "" .+1 }
  return node->next ? 1 + aliased_length(node->next) : 1;
}
extern "C" int other_name(Ref node) __attribute__((alias("aliased_length")));

int main() {
  const Ref list = make_list(3);
  int (*volatile lengths[])(Ref) = {exported_length, other_name};
  for (auto length : lengths)
    std::printf("%d\n", length(list));
}
