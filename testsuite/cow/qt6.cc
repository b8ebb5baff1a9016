// Qt 6's containers, each starting out shared.
// { dg-do run }
// { dg-pkg "Qt6Core" }
// { dg-options "-Wall -Wextra" }
// { dg-variants "" "-UQT_NO_DEBUG -UNDEBUG -O3" }
#include <QBitArray>
#include <QList>
#include <QQueue>
#include <QSharedDataPointer>
#include <QString>
#include <cmath>
#include <cstdio>
#include <cstring>

#define OPAQUE __attribute__((noipa))

// A qint64 has the type of a list's size. The two lists may be one.
OPAQUE void smear(QList<qint64> &to, const QList<qint64> &from) {
  for (qsizetype i = 1; i < to.size(); ++i) { // { dg-optimized "from the loop .loop" }
    const qint64 sum = from[i - 1] + from[i];
    to[i] = sum;
  }
}

OPAQUE void appended(QList<qint64> &to, QList<qint64> &from, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    to.append(from[i] + 1);
}

OPAQUE int breadth_first(QList<int> &depth) {
  QQueue<int> queue;
  queue.enqueue(1);
  int visits = 0;
  while (!queue.isEmpty()) { // { dg-optimized "from the loop" }
    const int node = queue.dequeue();
    ++visits;
    for (int child = 2 * node; child < qMin<int>(2 * node + 2, depth.size()); ++child) {
      depth[child] = depth[node] + 1;
      queue.enqueue(child);
    }
  }
  return visits;
}

class Table {
public:
  explicit Table(int n) : m_rows(n, QList<int>(n)) {}
  int last() const { return m_rows.last().last(); }
  int first() const { return m_rows.first().last(); }

  OPAQUE void fill() {
    const int n = m_rows.size();
    for (int y = 1; y < n; ++y)   // { dg-optimized "from the loop" }
      for (int x = 1; x < n; ++x) // { dg-optimized "from the loop .loop" }
        m_rows[y][x] = qMax(m_rows[y - 1][x], m_rows[y][x - 1]) + 1;
  }

private:
  QList<QList<int>> m_rows;
};

// Swapping two strings writes their sizes, which have the type of the list's own.
OPAQUE void sort_by_length(QList<QString> &words) {
  for (qsizetype i = 0; i + 1 < words.size(); ++i) // { dg-optimized "from the loop" }
    if (words[i].size() > words[i + 1].size())
      std::swap(words[i], words[i + 1]);
}

OPAQUE void text_and_bytes(QString &text, QByteArray &bytes, QBitArray &vowels) {
  for (int i = 0; i < text.size(); ++i) { // { dg-optimized "from the loop" }
    bytes[i] = text[i].toLatin1();
    vowels.setBit(i, std::strchr("aeiou", bytes[i]));
    text[i] = QLatin1Char('*');
  }
}

OPAQUE void mathematics(QList<double> &v) {
  for (qsizetype i = 0; i < v.size(); ++i) // { dg-optimized "from the loop .loop" }
    v[i] = std::exp(v[i]) + std::sqrt(v[i]);
}

int copies;

struct Sample {
  int value;
  Sample(int initial) : value(initial) {}
  Sample(const Sample &other) : value(other.value) { ++copies; }
  Sample &operator=(const Sample &) = default;
};

// With nothing to clamp, nothing detaches.
OPAQUE void clamp(QList<Sample> &samples, int limit) {
  for (qsizetype i = 0; i < samples.size(); ++i) // { dg-optimized "from the loop" }
    if (samples.at(i).value > limit)
      samples[i].value = limit;
}

OPAQUE void copy_elements(QList<Sample> &to, const Sample *from, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    to[i] = Sample(from[i]);
}

struct Position : QSharedData {
  double x = 0, y = 0;
};

OPAQUE void setters(QList<QSharedDataPointer<Position>> &all) {
  for (QSharedDataPointer<Position> &position : all) { // { dg-optimized "removed 1 .*; 1 kept" }
    position->x += 1;
    position->y += 2;
  }
}

struct Shape {
  int kind;
};

struct Outline : Shape {
  QList<int> front, back;
};

// The swap writes the sizes through what looks like a pointer to a plain struct.
OPAQUE int sizes_swap_after_downcast(Shape *shape, int n) {
  auto *outline = static_cast<Outline *>(shape);
  QList<int> sizes(n);
  for (int i = 0; i < n; ++i) { // { dg-optimized "from the loop" }
    sizes[i] = outline->front.size();
    outline->front.swap(outline->back);
  }
  return sizes.count(3);
}

QList<QList<int> *> watched;
QList<int> snapshot;

OPAQUE void notify(int i) {
  if (i == 2)
    snapshot = *watched.at(0);
}

OPAQUE void watch(QList<int> *list, int times) {
  watched.fill(list, times);
}

OPAQUE int address_becomes_an_element(int n) {
  QList<int> v(n);
  watched.fill(&v, 3);
  for (int i = 0; i < n; ++i) { // { dg-missed "notify" }
    v[i] = 1;
    notify(i);
  }
  return snapshot.count(1);
}

int main() {
  Outline outline = {{}, QList<int>(3), QList<int>(5)};
  std::printf("%d %d\n", sizes_swap_after_downcast(&outline, 6), address_becomes_an_element(8));

  const QList<qint64> ones(5, 1);
  QList<qint64> sibling = ones, self = ones;
  smear(sibling, ones);
  smear(self, self);
  appended(self, self, 50);
  QList<int> depth(40);
  Table table(6);
  table.fill();
  std::printf("%lld %lld %lld %d %d %d\n", ones[4], sibling[4], self[54], breadth_first(depth),
              table.first(), table.last());

  const QList<QString> given = {"three", "a", "to"};
  QList<QString> words = given;
  sort_by_length(words);
  QString text = given[0];
  QByteArray bytes(5, ' ');
  QBitArray vowels(5);
  text_and_bytes(text, bytes, vowels);
  QList<double> reals = {1, 2};
  mathematics(reals);
  std::printf("%s %s %s %s %d %g\n", qPrintable(given[0]), qPrintable(words[2]), qPrintable(text),
              bytes.constData(), int(vowels.count(true)), reals[1]);

  const QList<Sample> base = {3, 9, 4};
  for (int limit : {100, 8}) {
    QList<Sample> samples = base;
    clamp(samples, limit);
    std::printf("%d after %d copies\n", samples.at(1).value, copies);
    copy_elements(samples, base.constData(), 3);
  }

  const QSharedDataPointer<Position> origin(new Position);
  QList<QSharedDataPointer<Position>> all(3, origin);
  setters(all);
  setters(all);
  std::printf("%g %g\n", origin->y, all.at(2)->y);
}
