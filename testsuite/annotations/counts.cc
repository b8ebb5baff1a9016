// Annotated counts: what is marked is optimised, and only that.
// { dg-do run }
// { dg-plain-sources "inputs/twice.c" }
#include <cstdio>
#include <rcopt.h>

template <int padding> struct Object {
  RCOPT_RETAIN void ref() { ++refs; }
  RCOPT_RELEASE void unref() {
    if (--refs == 0) {
      std::printf("freed %d\n", value);
      delete this;
    }
  }
  // An overload and a specialisation share the name of a primitive, but are none.
  void ref(const char *why) { std::puts(why), ++refs; }

  long pad[padding] = {1};
  RCOPT_COUNT short refs = 0;
  int value = padding;
};

template <> struct Object<3> {
  void ref() { std::puts("logged"), ++refs; }
  void unref() { --refs; }
  int refs = 1, value = 3;
};

template <class T> [[gnu::noinline]] static int marked(T *object) {
  object->ref(); // { dg-optimized "removed a retain/release pair" }
  const int value = object->value;
  object->unref();
  return value;
}

[[gnu::noinline]] static int unmarked_specialisation(Object<3> *object) {
  object->ref(); // { dg-not-optimized "" }
  object->unref();
  return object->value;
}

[[gnu::noinline]] static void unmarked_overload(Object<1> *object) {
  object->ref("why"); // { dg-not-optimized "" }
  object->unref();
}

[[gnu::noinline]] static int count_is_read(Object<1> *object) {
  object->ref();
  const int refs = object->refs;
  object->unref();
  return refs;
}

extern "C" RCOPT_HARMLESS int twice(int value) noexcept;

[[gnu::noinline]] static int across_harmless_call(Object<1> *object) {
  object->ref(); // { dg-optimized "removed a retain/release pair" }
  const int value = twice(object->value);
  object->unref();
  return value;
}

int main() {
  // With no reference yet, a pair frees the object. The two keep their counts at different offsets.
  std::printf("%d\n", marked(new Object<1>));
  std::printf("%d\n", marked(new Object<2>));
  auto *held = new Object<1>;
  held->ref();
  unmarked_overload(held);
  std::printf("%d %d %d\n", marked(held), count_is_read(held), across_harmless_call(held));
  held->unref();
  Object<3> special;
  return unmarked_specialisation(&special) != 3;
}
