// A file whose pairs must all stay compiles to the same code.
// { dg-options "-fPIC" }
// { dg-final { check-unchanged } }
#include <memory>

void unknown();
__attribute__((weak)) int interposable(int value) {
  return value + 1;
}

int across_unknown_call(const std::shared_ptr<int> &number) {
  // { dg-missed "unknown.. is defined in another file .* mark it harmless in a model" .+1 }
  const std::shared_ptr<int> copy = number;
  unknown();
  return *copy;
}

int across_interposable_call(const std::shared_ptr<int> &number) {
  // { dg-missed "interposable.. is weak or noipa" .+1 }
  const std::shared_ptr<int> copy = number;
  return interposable(*copy);
}
