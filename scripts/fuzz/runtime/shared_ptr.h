#include "pointers.h"

#include <memory>
#include <vector>

struct node : watched {
  using watched::watched;
  virtual ~node() = default;
  std::shared_ptr<node> next;
};

struct leaf : node {
  using node::node;
};

struct number {
  explicit number(unsigned long value) : value(value) {}
  unsigned long value;
};

template <class Ref> Ref make(unsigned long value) {
  if constexpr (std::is_same_v<typename Ref::element_type, node>)
    if (value % 2)
      return std::make_shared<leaf>(value);
  return std::make_shared<typename Ref::element_type>(value);
}

template <class T> long count(const std::shared_ptr<T> &object) {
  return object.use_count();
}

inline std::shared_ptr<node> downcast(const std::shared_ptr<node> &object) {
  return std::dynamic_pointer_cast<leaf>(object);
}

// A number has no links: it is its own successor.
inline const std::shared_ptr<number> &next_of(const std::shared_ptr<number> &object) {
  return object;
}

inline void link(const std::shared_ptr<number> &, std::shared_ptr<number> &) {}

inline std::shared_ptr<number> downcast(const std::shared_ptr<number> &object) {
  return object ? std::make_shared<number>(object->value + 1) : nullptr;
}

#include "values.h"
