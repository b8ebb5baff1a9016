// Pairs on shared_ptr and, with Qt, copy-on-write checks, for building with many flags.
#include "handles.h"

struct link_node {
  ~link_node() { std::printf("%d died\n", value); }
  int value = 0;
  std::shared_ptr<link_node> next;
};

__attribute__((noinline)) int length_from(std::shared_ptr<link_node> node) {
  return node ? 1 + length_from(node->next) : 0;
}

__attribute__((noinline)) int total_of(const std::vector<std::shared_ptr<link_node>> &heads) {
  int total = 0;
  for (std::shared_ptr<link_node> node : heads)
    for (; node; node = node->next)
      total += node->value;
  return total;
}

#ifdef QT_CORE_LIB
__attribute__((noinline)) void scale(QList<int> &values, int factor) {
  for (int i = 0; i < values.size(); i++) {
    factor = factor * 3 % 7; // Break in scale.
    values[i] *= factor;
  }
}

static void scale_a_copy(int factor) {
  QList<int> values = {1, 2, 3, 4};
  const QList<int> before = values;
  scale(values, factor);
  std::printf("%d %d\n", before.at(3), values.at(3));
}
#endif

int main(int argc, char **) {
  std::vector<std::shared_ptr<link_node>> heads(1);
  for (int i = 0; i < argc + 2; i++) {
    heads.push_back(std::make_shared<link_node>());
    heads.back()->value = i;
    heads.back()->next = heads[i];
  }
  std::printf("%d %d %ld\n", total_of(heads), length_from(heads.back()), heads[1].use_count());
#ifdef QT_CORE_LIB
  scale_a_copy(argc + 2);
#endif
}
