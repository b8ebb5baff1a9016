// A container that the source never touches is not touched, and a count that the program watches
// is read each time.
// { dg-do run }
// { dg-options "-DATOMIC_COUNT -fplugin-arg-rcopt-model=inputs/shared-buffer.toml" }
#include "inputs/shared-buffer.h"

#include <pthread.h>
#include <unistd.h>

using Ints = Buffer<int>;

OPAQUE void note() {}

OPAQUE void null_behind_condition(const Ints &keys, Ints *tally, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "1 made once, on first use" }
    if (keys.at(i) > 1)
      ++(*tally)[i];
}

OPAQUE void null_behind_exit(const Ints &keys, Ints *tally, int n) {
  for (int i = 0; i < n; ++i) { // { dg-optimized "removed 1 .* loop .loop" }
    if (keys.at(i) == 1)
      return;
    ++(*tally)[i];
  }
}

OPAQUE void null_behind_sharing_test(const Buffer<Ints> &rows, Ints *tally, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "removed 1 uniqueness check" }
    if (rows.at(i).is_shared())
      note();
    else
      ++(*tally)[0];
}

OPAQUE void null_behind_empty_inner_loop(Ints *tally, int n, int width) {
  for (int i = 0; i < n; ++i)       // { dg-optimized "removed 1 uniqueness check" }
    for (int k = 0; k < width; ++k) // { dg-optimized "removed 1 uniqueness check" }
      ++(*tally)[k];
}

__attribute__((noinline, pure)) int checked(int key) {
  if (key == 1)
    throw 1;
  return key;
}

OPAQUE void null_behind_throw(const Ints &keys, Ints *tally, int n) {
  for (int i = 0; i < n; ++i) { // { dg-optimized "1 made once, on first use" }
    const int key = checked(keys.at(i));
    (*tally)[i] += key;
  }
}

OPAQUE long wait_until_unique(const Ints &v) {
  long spins = 0;
  while (v.is_shared()) // { dg-not-optimized "" }
    ++spins;
  return spins;
}

OPAQUE long wait_until_shared(const Ints &v) {
  long spins = 0;
  while (!v.is_shared()) // { dg-not-optimized "" }
    ++spins;
  return spins;
}

Ints published(1);
int shared_seen;

void *share_for_a_while(void *) {
  usleep(1000);
  const Ints copy = published;
  while (!__atomic_load_n(&shared_seen, __ATOMIC_ACQUIRE))
    usleep(100);
  usleep(1000);
  return nullptr;
}

int main() {
  const Ints ones(4, 1), twos(4, 2);
  Ints tally = ones;
  null_behind_condition(ones, nullptr, 4);
  null_behind_condition(twos, &tally, 4);
  null_behind_exit(ones, nullptr, 4);
  null_behind_exit(twos, &tally, 4);
  null_behind_sharing_test(Buffer<Ints>(4, ones), nullptr, 4);
  null_behind_empty_inner_loop(nullptr, 4, 0);
  null_behind_empty_inner_loop(&tally, 4, 2);
  try {
    null_behind_throw(ones, nullptr, 4);
  } catch (int) {
    null_behind_throw(twos, &tally, 4);
  }
  show("tally", tally);

  pthread_t other;
  pthread_create(&other, nullptr, share_for_a_while, nullptr);
  wait_until_shared(published);
  __atomic_store_n(&shared_seen, 1, __ATOMIC_RELEASE);
  wait_until_unique(published);
  return pthread_join(other, nullptr);
}
