// Qt 5's containers, each starting out shared.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-options "-Wall -Wextra" }
// { dg-variants "" "-UQT_NO_DEBUG -UNDEBUG -O3" }
#include <QBitArray>
#include <QHash>
#include <QList>
#include <QMap>
#include <QPointF>
#include <QSharedDataPointer>
#include <QString>
#include <QVector>
#include <cstdio>
#include <vector>

#define OPAQUE __attribute__((noipa))

OPAQUE void wide_elements(QVector<qint64> &v) {
  for (int i = 1; i < v.size(); ++i) // { dg-optimized "from the loop" }
    v[i] = qMax(v[i], v[i - 1]) + 1;
}

OPAQUE void appended(QVector<qint64> &v, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    v.append(i);
}

OPAQUE void indirect_nodes(QList<QPointF> &points) {
  for (int i = 0; i < points.size(); ++i) // { dg-optimized "from the loop" }
    points[i] += QPointF(i, 1);
}

// A QCharRef grows its string when it is assigned past the end.
OPAQUE void char_references(QString &text, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    text[i] = QChar('a' + i);
}

// An array made by fromRawData has one owner, and still must not be written in place.
OPAQUE void byte_references(QByteArray &bytes) {
  for (int i = 0; i < bytes.size(); ++i) // { dg-optimized "from the loop" }
    bytes[i] = char(bytes[i] & ~0x20);
}

OPAQUE void rows_of_bytes(QVector<QByteArray> &rows, int y, int width) {
  for (int x = 0; x < width; ++x) // { dg-optimized "from the loop" }
    rows[y][x] = char(rows[y - 1][x] + 1);
}

OPAQUE void bits(QBitArray &marks, int n) {
  for (int i = 0; i < n; i += 3) // { dg-optimized "from the loop" }
    marks.setBit(i);
}

OPAQUE QByteArray appended_to_result(QByteArray &in) {
  QByteArray out;
  for (int i = 0; i < in.size(); ++i) // { dg-optimized "from the loop" }
    out.append(char(in[i] + 1));
  return out;
}

OPAQUE void appended_to_alias(QByteArray &in, QByteArray &out, int n) {
  for (int i = 0; i < n; ++i) // { dg-missed "QByteArray::append" }
    out.append(char(in[i] + 1));
}

OPAQUE void into_std_vector(QByteArray &in, std::vector<char> &out) {
  for (int i = 0; i < in.size(); ++i) // { dg-optimized "from the loop" }
    out[i] = in[i];
}

OPAQUE void tally(QHash<int, int> &hash, QMap<int, int> &map, int n) {
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    ++hash[i % 3];
  for (int i = 0; i < n; ++i) // { dg-optimized "from the loop" }
    ++map[i % 3];
}

struct Totals : QSharedData {
  int sum = 0;
  char digits[16] = {};
};

OPAQUE void shared_data(QSharedDataPointer<Totals> &totals, int n) {
  for (int i = 0; i < n; ++i) { // { dg-optimized "from the loop" }
    totals->sum += i;
    totals->digits[i] = char('0' + i);
  }
}

// Only QListData::Data is a header.
struct Data {
  int alloc, begin, end;
};

OPAQUE int namesake(QVector<int> &v, Data *range, int *end) {
  int i = range->begin;
  for (; i < range->end; ++i) // { dg-optimized "from the loop" }
    *end -= v[i];
  return i;
}

int main() {
  const QVector<qint64> numbers = {5, 1, 9, 2};
  QVector<qint64> v = numbers, w = numbers, unsharable = numbers;
  wide_elements(v);
  appended(w, 40);
  unsharable.setSharable(false);
  wide_elements(unsharable);
  std::printf("%lld %lld %lld %lld\n", numbers[3], v[3], w[43], unsharable[3]);

  const QList<QPointF> corners = {{1, 2}, {3, 4}};
  QList<QPointF> points = corners;
  indirect_nodes(points);
  std::printf("%g %g\n", corners[1].x(), points[1].x());

  const QString word = "xyz";
  QString text = word;
  char_references(text, 9);
  char packet[] = "header";
  QByteArray view = QByteArray::fromRawData(packet, 6);
  byte_references(view);
  std::printf("%s %s %s %s\n", qPrintable(word), qPrintable(text), packet, view.constData());

  QVector<QByteArray> rows(3, "abc");
  rows_of_bytes(rows, 1, 3);
  std::vector<char> plain(7);
  into_std_vector(view, plain);
  appended_to_alias(view, view, 40);
  std::printf("%s %s %s %s\n", rows[1].constData(), rows[2].constData(), plain.data(),
              appended_to_result(view).constData());

  const QBitArray none(20);
  QBitArray marks = none;
  bits(marks, 20);
  const QHash<int, int> first_hash = {{1, 1}};
  const QMap<int, int> first_map = {{1, 1}};
  QHash<int, int> hash = first_hash;
  QMap<int, int> map = first_map;
  tally(hash, map, 10);
  std::printf("%d %d %d %d %d %d\n", none.count(true), marks.count(true), first_hash[1], hash[1],
              first_map[1], map[1]);

  const QSharedDataPointer<Totals> blank(new Totals);
  QSharedDataPointer<Totals> totals = blank;
  shared_data(totals, 5);
  QVector<int> steps(8, 1);
  Data range = {0, 0, 8};
  std::printf("%d %s %d\n", blank->sum, totals->digits, namesake(steps, &range, &range.end));
}
