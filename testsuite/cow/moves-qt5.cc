// A moved-from Qt 5 container has a static header, and an unsharable one is still copied.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-variants "" "-flto -g" }
#include <QList>
#include <QString>
#include <QVector>
#include <cstdio>

#define OPAQUE __attribute__((noipa))

template <class Container> static Container bumped(Container v, int i) {
  v[i & 1] += 1;
  return v;
}

static QString marked(QString text, int i) {
  text[i] = QLatin1Char('*');
  return text;
}

OPAQUE QVector<int> vector_steps(QVector<int> (*make)()) {
  QVector<int> v = make();
  for (int i = 0; i < 9; ++i)
    v = bumped(v, i); // { dg-optimized "into a move" }
  return v;
}

OPAQUE int list_steps() {
  QList<int> list = {1, 2};
  for (int i = 0; i < 3; ++i)
    list = bumped(list, i); // { dg-optimized "into a move" }
  return list.at(0);
}

OPAQUE int string_steps(const QString &word) {
  QString text(word.size(), word.at(0));
  for (int i = 0; i < 3; ++i)
    text = marked(text, i); // { dg-optimized "into a move" }
  return text.count(QLatin1Char('*'));
}

static QVector<int> unsharable() {
  QVector<int> v = {1, 2};
  v.setSharable(false);
  return v;
}

int main() {
  const QVector<int> result = vector_steps(unsharable);
  const QVector<int> copy = result;
  const QString word = "word";
  std::printf("%d %d %d ", result[0], copy.isSharedWith(result), list_steps() + string_steps(word));
  std::puts(qPrintable(word));
}
