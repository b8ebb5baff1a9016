// A copy made under a mutex is the only owner once another thread has replaced the shared one.
// { dg-do run }
#include <atomic>
#include <cstdio>
#include <memory>
#include <mutex>
#include <thread>

struct Config {
  int version;
  explicit Config(int v) : version(v) {}
  ~Config() { std::printf("version %d retired\n", version); }
};

static std::mutex guard;
static std::shared_ptr<Config> live;
static std::atomic<int> stage;

__attribute__((noinline)) static void reader() {
  guard.lock();
#ifdef NAIVE
  const Config *mine = live.get();
#else
  const std::shared_ptr<Config> mine = live;
#endif
  guard.unlock();
  const int version = mine->version;
  stage = 1;
  while (stage != 2)
    std::this_thread::yield();
  std::printf("finished with version %d\n", version);
}

int main() {
  live = std::make_shared<Config>(1);
  std::thread writer([] {
    while (stage != 1)
      std::this_thread::yield();
    std::lock_guard<std::mutex> lock(guard);
    live = std::make_shared<Config>(2);
    stage = 2;
  });
  reader();
  writer.join();
}
