// A small in-house runtime: an intrusive smart pointer and a copy-on-write array.
// The annotations and runtime.toml each describe it fully. Either is enough.
#pragma once

#include <algorithm>
#include <atomic>
#include <rcopt.h>
#include <utility>

class Counted {
public:
  RCOPT_RETAIN void ref() { refs.fetch_add(1, std::memory_order_relaxed); }
  RCOPT_RELEASE void unref() {
    if (refs.fetch_sub(1, std::memory_order_acq_rel) == 1)
      delete this;
  }

protected:
  virtual ~Counted() = default;

private:
  RCOPT_COUNT std::atomic<int> refs{0};
};

template <class T> class Ref {
public:
  Ref(T *object = nullptr) : object(object) {
    if (object)
      object->ref();
  }
  Ref(const Ref &other) : Ref(other.object) {}
  ~Ref() {
    if (object)
      object->unref();
  }
  Ref &operator=(Ref other) {
    std::swap(object, other.object);
    return *this;
  }
  T *operator->() const { return object; }
  explicit operator bool() const { return object; }

private:
  RCOPT_HANDLE T *object;
};

template <class T> struct Buffer {
  explicit Buffer(int size) : size(size), items(new T[size]()) {}
  ~Buffer() { delete[] items; }
  RCOPT_UNIQUENESS_CHECK bool shared() const { return owners.load(std::memory_order_acquire) != 1; }

  std::atomic<int> owners{1};
  RCOPT_COW_HEADER int size;
  RCOPT_COW_HEADER RCOPT_COW_ELEMENTS T *items;
};

template <class T> class CowArray {
public:
  explicit CowArray(int size) : buffer(new Buffer<T>(size)) {}
  CowArray(const CowArray &other) : buffer(other.buffer) { ++buffer->owners; }
  CowArray &operator=(const CowArray &) = delete;
  ~CowArray() { drop(); }

  int size() const { return buffer->size; }
  const T &at(int i) const { return buffer->items[i]; }
  T &operator[](int i) {
    if (buffer->shared())
      detach();
    return buffer->items[i];
  }

private:
  void drop() {
    if (--buffer->owners == 0)
      delete buffer;
  }
  [[gnu::noinline]] void detach() {
    auto *copy = new Buffer<T>(size());
    std::copy_n(buffer->items, size(), copy->items);
    drop();
    buffer = copy;
  }

  RCOPT_COW_HANDLE Buffer<T> *buffer;
};
