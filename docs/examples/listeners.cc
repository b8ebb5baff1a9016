// Hands one event, by value, down a tree of listeners that the compiler cannot see.
#include <cstdio>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

struct Event {
  long amount;
};

struct Widget {
  std::function<void(long)> listener;
  std::vector<Widget> children;
};

static void broadcast(std::shared_ptr<Event> event, const Widget &widget) {
  widget.listener(event->amount);
  for (const Widget &child : widget.children)
    broadcast(event, child);
}

int main() {
  // libstdc++ counts atomically once the program has had a second thread.
  std::thread([] {}).join();
  long total = 0;
  Widget root{[&total](long amount) { total += amount; }, {}};
  for (int depth = 0; depth < 6; ++depth)
    root.children = std::vector<Widget>(2, root);
  for (long amount = 0; amount < 500000; ++amount)
    broadcast(std::make_shared<Event>(Event{amount}), root);
  std::printf("%ld\n", total);
}
