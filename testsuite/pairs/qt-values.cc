// Implicitly shared values and shared pointers of Qt 5 and Qt 6.
// { dg-do run }
// { dg-pkg "Qt6Core" }
// { dg-options "-fPIC -DQT_NO_DEBUG" }
#include <QByteArray>
#include <QHash>
#include <QSharedData>
#include <QSharedPointer>
#include <QString>
#include <QVector>
#include <cstdio>

#define NOINLINE __attribute__((noinline))

struct Counter : QSharedData {
  int value = 4;
  ~Counter() { std::puts("counter destroyed"); }
};

NOINLINE static int strings(const QVector<QString> &all, const QString &prefix) {
  int found = 0;
  for (const QString &each : all) {
    // { dg-optimized "removed a retain/release pair" .+1 }
    const QString copy = each;
    found += copy.startsWith(prefix);
  }
  return found;
}

NOINLINE static int containers(const QVector<QString> &all, const QHash<int, int> &table) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  const QVector<QString> list = all;
  // { dg-optimized "removed a retain/release pair" .+1 }
  const QHash<int, int> hash = table;
  return list.size() + hash.size();
}

NOINLINE static int pointers(const QSharedPointer<int> &a, const QSharedDataPointer<Counter> &b) {
  // { dg-optimized "removed a retain/release pair .QSharedPointer" .+1 }
  const QSharedPointer<int> first = a;
  // { dg-optimized "removed a retain/release pair .QSharedData" .+1 }
  const QSharedDataPointer<Counter> second = b;
  return *first + second->value;
}

// The only reference is the temporary one, so the object must die.
NOINLINE static int count_starts_at_zero(Counter *raw) {
  return QExplicitlySharedDataPointer<Counter>(raw)->value;
}

// Any other atomic integer may be there to synchronise.
NOINLINE static bool other_atomic(QAtomicInt &busy) {
  // { dg-not-optimized "" .+1 }
  busy.ref();
  return busy.deref();
}

NOINLINE static bool sees_sharing(const QByteArray &bytes) {
  // { dg-not-optimized "" .+1 }
  const QByteArray copy = bytes;
  return bytes.isDetached() || copy.isEmpty();
}

__attribute__((noipa)) static void unknown(int size) {
  std::printf("%d\n", size);
}

__attribute__((noipa)) static void covered(QByteArray bytes) {
  // { dg-optimized "that another reference covers" .+1 }
  const QByteArray copy = bytes;
  unknown(copy.size());
}

__attribute__((noipa)) static void covered_but_tested(QByteArray bytes) {
  // { dg-not-optimized "" .+1 }
  const QByteArray copy = bytes;
  unknown(bytes.isDetached() + 2 * copy.size());
}

NOINLINE static bool is_alone(const QByteArray &bytes) {
  unknown(0);
  return bytes.isDetached();
}

__attribute__((noipa)) static void covered_but_tested_by_callee(QByteArray bytes) {
  const QByteArray copy = bytes;
  unknown(is_alone(bytes) + 2 * copy.size());
}

NOINLINE static int only_read(const QVector<int> &numbers, const QString &text) {
  QVector<int> copy = numbers;
  int sum = 0;
  // { dg-optimized "no longer detaches" .+1 }
  for (const int number : copy)
    sum += number;
  QString name = text;
  // { dg-optimized "no longer detaches" .+1 }
  return sum + name.data()->unicode() + 1000 * name.isNull();
}

NOINLINE static int written(const QVector<int> &numbers) {
  QVector<int> copy = numbers;
  // { dg-not-optimized "detaches" .+1 }
  return ++copy[0];
}

NOINLINE static int original_written(const QVector<int> &numbers, int *element) {
  QVector<int> copy = numbers;
  // { dg-not-optimized "detaches" .+1 }
  const int *own = copy.data();
  *element += 1;
  return *own;
}

NOINLINE static int sharing_tested(const QVector<int> &numbers) {
  QVector<int> first = numbers;
  // { dg-not-optimized "detaches" .+1 }
  const int value = first[0];
  return value + 100 * numbers.isDetached();
}

NOINLINE static int buffers_compared(const QVector<int> &numbers) {
  QVector<int> copy = numbers;
  // { dg-not-optimized "detaches" .+1 }
  const int value = copy[0];
  return value + 100 * copy.isSharedWith(numbers);
}

static void detaches() {
  QVector<int> numbers = {1, 2, 3};
  std::printf("%d %d\n", only_read(numbers, QString::fromLatin1("a")), only_read({}, QString()));
  std::printf("%d\n", written(numbers));
  std::printf("%d\n", original_written(numbers, numbers.data()));
  std::printf("%d %d\n", sharing_tested(numbers), buffers_compared(numbers));
}

int main() {
  detaches();
  const QVector<QString> all = {QString::fromLatin1("ab"), QString(), QStringLiteral("ac")};
  QHash<int, int> table;
  table[1] = 2;
  std::printf("%d %d\n", strings(all, QString::fromLatin1("a")), containers(all, table));
  const QSharedDataPointer<Counter> counter(new Counter);
  std::printf("%d\n", pointers(QSharedPointer<int>::create(3), counter));
  std::printf("%d\n", count_starts_at_zero(new Counter));
  QAtomicInt busy;
  std::printf("%d %d\n", other_atomic(busy), sees_sharing(QByteArray("xy")));
  covered(QByteArray("xyz"));
  covered_but_tested(QByteArray("xyz"));
  covered_but_tested_by_callee(QByteArray("xyz"));
}
