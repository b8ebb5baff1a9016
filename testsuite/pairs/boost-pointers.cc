// Boost's pointers. A function is a primitive only if Boost wrote it, whatever it is called.
// { dg-do run }
#include <boost/intrusive_ptr.hpp>
#include <boost/make_shared.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdio>

#define NOINLINE __attribute__((noinline))

struct Shape : boost::intrusive_ref_counter<Shape> {
  virtual ~Shape() { std::puts("shape destroyed"); }
  int sides = 3;
};

NOINLINE int counter_after_vtable(const boost::intrusive_ptr<Shape> &shape) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  const boost::intrusive_ptr<Shape> copy = shape;
  return copy->sides;
}

NOINLINE int count_may_be_zero(Shape *raw) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  const boost::intrusive_ptr<Shape> held(raw);
  return held->sides;
}

NOINLINE int shared(const boost::shared_ptr<int> &number) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  const boost::shared_ptr<int> copy = number;
  return *copy;
}

struct Logged {
  int count = 1;
};
static int operations;
void intrusive_ptr_add_ref(Logged *object) {
  operations++, object->count++;
}
void intrusive_ptr_release(Logged *object) {
  operations++, object->count--;
}

struct logging_policy : boost::thread_unsafe_counter {
  static void increment(unsigned &count) { operations++, count++; }
};
struct WithPolicy : boost::intrusive_ref_counter<WithPolicy, logging_policy> {};

NOINLINE void own_primitives(const boost::intrusive_ptr<Logged> &a,
                             const boost::intrusive_ptr<WithPolicy> &b) {
  // { dg-not-optimized "" .+1 }
  const boost::intrusive_ptr<Logged> first = a;
  // { dg-not-optimized "" .+1 }
  const boost::intrusive_ptr<WithPolicy> second = b;
}

int main() {
  const boost::intrusive_ptr<Shape> shape(new Shape);
  std::printf("%d %d\n", counter_after_vtable(shape), count_may_be_zero(shape.get()));
  std::printf("%d\n", count_may_be_zero(new Shape));
  std::printf("%d\n", shared(boost::make_shared<int>(5)));
  Logged logged;
  own_primitives(&logged, new WithPolicy);
  std::printf("%d %u\n", operations, shape->use_count());
}
