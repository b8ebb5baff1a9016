// Sums a chain of counted entries, and updates a copy-on-write array of balances.
#include "runtime.h"

#include <cstdio>

struct Entry : Counted {
  Entry(int amount, Ref<Entry> next) : amount(amount), next(next) {}
  int amount;
  Ref<Entry> next;
};

int turnover(Ref<Entry> first) {
  int sum = 0;
  for (Ref<Entry> entry = first; entry; entry = entry->next)
    sum += entry->amount;
  return sum;
}

void settle(CowArray<int> &balances, int bonus) {
  for (int i = 0; i < balances.size(); ++i)
    balances[i] += bonus - balances[i] / 16;
}

int main() {
  Ref<Entry> entries;
  for (int i = 0; i < 500; ++i)
    entries = new Entry(i % 7, entries);
  const CowArray<int> opening(4000);
  CowArray<int> balances = opening;
  for (int day = 0; day < 50000; ++day)
    settle(balances, turnover(entries) + day % 5);
  std::printf("%d %d\n", opening.at(0), balances.at(0));
}
