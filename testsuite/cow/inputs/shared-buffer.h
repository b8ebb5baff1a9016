// An in-house copy-on-write array. Its count is atomic if ATOMIC_COUNT is defined.
#pragma once
#pragma GCC system_header

#include <cstdio>
#include <utility>

#define OPAQUE __attribute__((noipa))

inline int detaches = 0;

template <class T> class Buffer {
public:
  explicit Buffer(int size = 0, const T &value = T()) : rep(new Rep{1, size, new T[size]}) {
    for (int i = 0; i < size; ++i)
      rep->items[i] = value;
  }
  Buffer(const Buffer &other) : rep(other.rep) { add_owners(1); }
  Buffer &operator=(Buffer other) {
    std::swap(rep, other.rep);
    return *this;
  }
  ~Buffer() { release(); }

  int size() const { return rep->size; }
  const T &at(int i) const { return rep->items[i]; }
  void swap(Buffer &other) { std::swap(rep, other.rep); }
  T &operator[](int i) {
    if (is_shared())
      detach();
    return rep->items[i];
  }

#ifdef ATOMIC_COUNT
  bool is_shared() const {
    return __atomic_load_n(&rep->owners, __ATOMIC_RELAXED) > 1;
  }
#else
  bool is_shared() const {
    return rep->owners > 1;
  }
#endif

private:
  struct Rep {
    int owners;
    int size;
    T *items;
  };

#ifdef ATOMIC_COUNT
  int add_owners(int more) {
    return __atomic_add_fetch(&rep->owners, more, __ATOMIC_ACQ_REL);
  }
#else
  int add_owners(int more) {
    return rep->owners += more;
  }
#endif

  OPAQUE void release() {
    if (add_owners(-1) == 0) {
      delete[] rep->items;
      delete rep;
    }
  }

  OPAQUE void detach() {
    ++detaches;
    Buffer own(size());
    for (int i = 0; i < size(); ++i)
      own.rep->items[i] = at(i);
    swap(own);
  }

  Rep *rep;
};

// Prints what a wrong transformation would change.
template <class T> OPAQUE void show(const char *label, const Buffer<T> &buffer) {
  std::printf("%s (%d detaches):", label, detaches);
  for (int i = 0; i < buffer.size(); ++i)
    std::printf(" %ld", long(buffer.at(i)));
  std::puts("");
}
