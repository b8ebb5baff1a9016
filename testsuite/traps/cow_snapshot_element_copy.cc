// The loop only touches elements, but an element's copy constructor copies the whole list.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QList>
#include <cstdio>

static void audit();

struct Entry {
  int amount;
  bool audited;
  Entry(int a = 0, bool flag = false) : amount(a), audited(flag) {}
  Entry(const Entry &o) : amount(o.amount), audited(false) {
    if (o.audited)
      audit();
  }
  Entry &operator=(const Entry &) = default;
};

static QList<Entry> ledger, audited_ledger;
static void audit() {
  audited_ledger = ledger;
}

__attribute__((noinline)) void post(QList<Entry> &book, const Entry *incoming, int n) {
#ifdef NAIVE
  Entry *p = book.data();
#else
  QList<Entry> &p = book;
#endif
  for (int i = 0; i < n; ++i) {
    Entry e = incoming[i];
    e.amount *= 10;
    p[i] = e;
  }
}

int main() {
  ledger.resize(4);
  const Entry incoming[] = {{1}, {2}, {3, true}, {4}};
  post(ledger, incoming, 4);
  for (int i = 0; i < 4; ++i)
    std::printf("%d %d\n", ledger.at(i).amount, audited_ledger.at(i).amount);
}
