// An object that prints when it dies, and what it then sees of another object's count.
#pragma once
#include <cstdio>
#include <memory>

#define NOINLINE __attribute__((noinline))
#define OPAQUE __attribute__((noipa))

struct Node;
using Ref = std::shared_ptr<Node>;
inline std::weak_ptr<Node> watched;

struct Node {
  int value;
  Ref next;
  explicit Node(int v, Ref n = nullptr) : value(v), next(std::move(n)) {}
  ~Node() { std::printf("drop %d, watched %ld\n", value, watched.use_count()); }
};

OPAQUE inline void look(const char *where) {
  std::printf("%s: %ld\n", where, watched.use_count());
}

OPAQUE inline Ref make_list(int length) {
  Ref head;
  for (; length > 0; length--)
    head = std::make_shared<Node>(length, std::move(head));
  watched = head;
  return head;
}
