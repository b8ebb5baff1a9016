// When the call throws, the release is skipped and the handler takes over the retained reference.
// { dg-do run }
#include <boost/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdio>

struct Request : boost::intrusive_ref_counter<Request> {
  int size;
  explicit Request(int s) : size(s) {}
  ~Request() { std::printf("request %d freed\n", size); }
};
struct TooLarge {
  Request *adopted;
};

__attribute__((noinline)) static void validate(Request *r) {
  if (r->size > 100)
    throw TooLarge{r};
}

__attribute__((noinline)) void serve(const boost::intrusive_ptr<Request> &r) {
  Request *raw = r.get();
#ifndef NAIVE
  intrusive_ptr_add_ref(raw);
#endif
  validate(raw);
#ifdef NAIVE
  (void)raw;
#else
  intrusive_ptr_release(raw);
#endif
}

int main() {
  for (int size : {10, 500}) {
    try {
      serve(new Request(size));
      std::puts("served");
    } catch (const TooLarge &e) {
      std::puts("refused");
      std::fflush(stdout);
      intrusive_ptr_release(e.adopted);
    }
  }
}
