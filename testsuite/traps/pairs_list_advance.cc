// In p = p->next the cursor is the last owner of each node, so it cannot become a raw pointer.
// { dg-do run }
#include <cstdio>
#include <memory>

struct Node {
  int value;
  std::shared_ptr<Node> next;
  ~Node() { std::printf("drop %d\n", value); }
};

__attribute__((noinline)) std::shared_ptr<Node> build(int n) {
  std::shared_ptr<Node> head;
  for (; n > 0; --n)
    head = std::shared_ptr<Node>(new Node{n, head});
  return head;
}

__attribute__((noinline)) void walk(std::shared_ptr<Node> p) {
#ifdef NAIVE
  for (Node *q = p.get(); q; q = q->next.get())
    std::printf("visit %d\n", q->value);
#else
  for (; p; p = p->next)
    std::printf("visit %d\n", p->value);
#endif
}

int main() {
  std::shared_ptr<Node> kept = build(2);
  walk(kept);
  walk(build(3));
  std::puts("done");
}
