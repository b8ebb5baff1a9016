// Small objects behind handles need no model, unless their destructors have an effect.
// { dg-do run }
// { dg-variants "" "-g -fcompare-debug" }
#include <boost/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

#define SEPARATE [[gnu::noinline]]

static bool exhausted;

SEPARATE void *operator new(std::size_t size) {
  if (exhausted)
    throw std::bad_alloc();
  return std::malloc(size);
}
SEPARATE void operator delete(void *memory) noexcept {
  std::free(memory);
}
SEPARATE void operator delete(void *memory, std::size_t) noexcept {
  std::free(memory);
}

struct Point {
  double x, y;
};

struct Number : boost::intrusive_ref_counter<Number> {
  virtual ~Number() = default;
  virtual double real() const = 0;
};

struct Integer : Number {
  explicit Integer(long value) : value(value) {}
  double real() const override { return value; }
  long value;
};

struct Real : Number {
  explicit Real(double value) : value(value) {}
  double real() const override { return value; }
  double value;
};

struct Loud {
  ~Loud() { std::printf("~%d ", id); }
  int id;
};

using Value = boost::intrusive_ptr<Number>;

SEPARATE Value mixed_classes(int n) {
  Value sum(new Integer(1));
  for (int i = 0; i < n; i++)
    if (i % 3)
      sum = new Real(sum->real() * 1.25); // { dg-optimized "unboxed a heap object" }
    else
      sum = new Integer(sum->real() + i); // { dg-optimized "unboxed a heap object" }
  return sum;
}

SEPARATE std::shared_ptr<Point> copied_structs(const std::shared_ptr<Point> &start, int n) {
  std::shared_ptr<Point> at = start;
  for (int i = 0; i < n; i++) {
    const auto next = std::make_shared<Point>(*at); // { dg-optimized "unboxed a heap object" }
    next->x += at->y + next.use_count();
    at = next;
  }
  return at;
}

SEPARATE long separate_control_block(int n) {
  std::shared_ptr<long> sum(new long(0));
  for (int i = 0; i < n; i++)
    sum = std::shared_ptr<long>(new long(*sum + i)); // { dg-optimized "unboxed a heap object" }
  return *sum;
}

SEPARATE void destructor_has_an_effect(int n) {
  std::shared_ptr<Loud> last;
  for (int i = 0; i < n; i++) {
    last = std::make_shared<Loud>(); // { dg-missed "does more than free memory" }
    last->id = i;
  }
}

SEPARATE bool weak_reference_sees_the_death(int n) {
  auto value = std::make_shared<int>(0);
  const std::weak_ptr<int> first = value;
  for (int i = 0; i < n; i++)
    value = std::make_shared<int>(*value + 1); // { dg-optimized "unboxed a heap object" }
  return first.expired();
}

static Value published;

SEPARATE int failure_is_caught_where_it_was(double x, bool publish) {
  Value value;
  try {
    value = new Real(x); // { dg-optimized "unboxed a heap object" }
  } catch (const std::bad_alloc &) {
    return -1;
  }
  if (publish)
    published = value;
  return 0;
}

SEPARATE void failure_runs_the_destructors(double x, bool publish) {
  const Loud before{1};
  const Value value(new Real(x)); // { dg-optimized "unboxed a heap object" }
  if (publish)
    published = value;
}

SEPARATE void failure_after_a_loop(std::vector<Value> &results, const Value &start, int n) {
  const Loud outside{2};
  Value sum = start;
  for (int i = 0; i < n; i++)
    sum = new Real(start->real() + i); // { dg-optimized "unboxed a heap object" }
  results.push_back(sum);
}

int main() {
  std::vector<Value> results;
  const Value one(new Real(1));
  results.reserve(4);
  failure_after_a_loop(results, one, 3);
  const auto start = std::make_shared<Point>(Point{1, 2});
  for (int n = 0; n < 5; n++) {
    const auto end = copied_structs(start, n);
    std::printf("%g %g %d %ld %ld %d ", mixed_classes(n)->real(), end->x, end == start,
                end.use_count(), separate_control_block(n), weak_reference_sees_the_death(n));
    destructor_has_an_effect(n);
  }
  exhausted = true;
  std::printf("%d\n", failure_is_caught_where_it_was(1, true));
  try {
    failure_after_a_loop(results, one, 3);
  } catch (const std::bad_alloc &) {
    std::printf("caught %zu %g %u\n", results.size(), results[0]->real(), one->use_count());
  }
  try {
    failure_runs_the_destructors(1, true);
  } catch (const std::bad_alloc &) {
    std::puts("caught");
  }
  try {
    std::printf("%g\n", mixed_classes(4)->real());
  } catch (const std::bad_alloc &) {
    std::puts("caught");
  }
}
