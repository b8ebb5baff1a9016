// C++: handles, templates, lambdas and exceptions.
// { dg-options "-fplugin-arg-rcopt-warn -fplugin-arg-rcopt-model=inputs/things.toml" }
// { dg-variants "-O0" "-O2" }
#include "inputs/things.h"
#include <memory>
#include <vector>

class handle {
public:
  explicit handle(thing *owned) : m_it(owned) {}
  handle(const handle &other) : m_it(other.m_it) { thing_ref(m_it); }
  ~handle() { thing_unref(m_it); }
  thing *get() const { return m_it; }

private:
  thing *m_it;
};

struct releaser {
  void operator()(thing *it) const { thing_unref(it); }
};

int good_handles() {
  const handle first(thing_new());
  const handle second = first;
  const std::unique_ptr<thing, releaser> third(thing_new());
  return thing_size(second.get()) + thing_size(third.get());
}

handle good_returns_handle() {
  return handle(thing_new());
}

void good_vector(std::vector<thing *> &all) {
  all.push_back(thing_new());
}

void good_lambda() {
  thing *it = thing_new();
  const auto finish = [&] { thing_unref(it); };
  finish();
}

void good_rethrows(void (*work)()) {
  thing *it = thing_new();
  try {
    work();
  } catch (...) {
    thing_unref(it);
    throw;
  }
  thing_unref(it);
}

int bad_handle_dies_first() {
  thing *it = handle(thing_new()).get();
  return thing_size(it); // { dg-warning "rcopt-use-after-release" }
}

// One warning serves both instances.
template <int N> int bad_template() {
  return thing_size(thing_new()) + N; // { dg-warning "rcopt-leak" }
}
template int bad_template<1>();
template int bad_template<2>();
