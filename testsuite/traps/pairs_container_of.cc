// A callee is handed only a neighbouring field, and steps from it to the enclosing struct to
// replace the handle.
// { dg-do run }
#include <cstddef>
#include <cstdio>
#include <memory>
#include <utility>

struct Buffer {
  int id;
  ~Buffer() { std::printf("free %d\n", id); }
};

struct Request {
  std::shared_ptr<Buffer> buffer;
  int link = 0;
};

static std::shared_ptr<Buffer> parked;

__attribute__((noinline)) static void park(int *link) {
  auto *request =
      reinterpret_cast<Request *>(reinterpret_cast<char *>(link) - offsetof(Request, link));
  request->buffer.swap(parked);
}

__attribute__((noinline)) static int submit(const std::shared_ptr<Buffer> &buffer) {
#ifdef NAIVE
  return buffer->id;
#else
  Request request{buffer};
  park(&request.link);
  return buffer->id;
#endif
}

int main() {
  std::shared_ptr<Buffer> buffer(new Buffer{7});
  std::printf("submitted %d\n", submit(buffer));
  std::printf("owners %ld\n", buffer.use_count());
  buffer.reset();
  std::puts("owner gone");
}
