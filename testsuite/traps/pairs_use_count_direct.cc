// No call lies between retain and release, only count loads through handles that may share the
// block.
// { dg-do run }
#include <cstdio>
#include <initializer_list>
#include <memory>

struct Reading {
  long value, owners;
  bool unique;
};

__attribute__((noinline)) Reading sample(const std::shared_ptr<long> &source,
                                         const std::shared_ptr<long> &other,
                                         const std::weak_ptr<long> &watch) {
#ifdef NAIVE
  const std::shared_ptr<long> &local = source;
#else
  const std::shared_ptr<long> local = source;
#endif
  return {*local, watch.use_count(), other.unique()};
}

int main() {
  const auto a = std::make_shared<long>(3), b = std::make_shared<long>(4);
  for (const Reading &r : {sample(a, b, b), sample(a, a, b), sample(a, b, a)})
    std::printf("value %ld owners %ld unique %d\n", r.value, r.owners, r.unique);
}
