// A coroutine's by-value parameter outlives the caller's handle although the body only reads it.
// { dg-do run }
// { dg-options "-std=c++20" }
#include <coroutine>
#include <cstdio>
#include <memory>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

struct Channel {
  int id = 9;
  ~Channel() { std::puts("channel closed"); }
};

#ifdef NAIVE
static Task send(const std::shared_ptr<Channel> &channel) {
#else
static Task send(std::shared_ptr<Channel> channel) {
#endif
  const int id = channel->id;
  co_await std::suspend_always{};
  std::printf("sent on %d\n", id);
}

__attribute__((noinline)) static Task start() {
  auto channel = std::make_shared<Channel>();
  return send(channel);
}

int main() {
  Task task = start();
  std::puts("suspended");
  task.handle.resume();
  std::puts("done");
}
