#include "pointers.h"

#include <atomic>
#include <boost/smart_ptr/enable_shared_from_this.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <boost/smart_ptr/shared_ptr.hpp>

struct shared_node : watched, boost::enable_shared_from_this<shared_node> {
  using watched::watched;
  boost::shared_ptr<shared_node> next;
};

template <class Counter>
struct counted_node : watched, boost::intrusive_ref_counter<counted_node<Counter>, Counter> {
  using watched::watched;
  boost::intrusive_ptr<counted_node> next;
};
using safe_node = counted_node<boost::thread_safe_counter>;
using unsafe_node = counted_node<boost::thread_unsafe_counter>;

// Counts for itself.
template <class Count> struct own_node : watched {
  using watched::watched;
  friend void intrusive_ptr_add_ref(own_node *node) { ++node->refs; }
  friend void intrusive_ptr_release(own_node *node) {
    if (--node->refs == 0)
      delete node;
  }
  long use_count() const { return refs; }
  boost::intrusive_ptr<own_node> next;
  Count refs{0};
};
using plain_node = own_node<int>;
using atomic_node = own_node<std::atomic<int>>;

template <class Ref> Ref make(unsigned long value) {
  return Ref(new typename Ref::element_type(value));
}

inline long count(const boost::shared_ptr<shared_node> &object) {
  return object.use_count();
}

template <class T> long count(const boost::intrusive_ptr<T> &object) {
  return object ? object->use_count() : 0;
}

inline boost::shared_ptr<shared_node> from_raw(const boost::shared_ptr<shared_node> &object) {
  return object ? object->shared_from_this() : nullptr;
}

template <class T> boost::intrusive_ptr<T> from_raw(const boost::intrusive_ptr<T> &object) {
  return object.get();
}

#include "values.h"
