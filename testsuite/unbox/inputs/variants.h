// The body of the QVariant tests, for Qt 5 and Qt 6.
#include <QVariant>
#include <cmath>
#include <cstdio>

#define SEPARATE [[gnu::noinline]]

template <class T> SEPARATE void describe(T x, T y) {
  QVariant value(x), other = QVariant::fromValue(y), copy = value, empty;
  bool ok = false;
  const long long whole = value.toLongLong(&ok);
  std::printf("%g %g %d %u %lld %llu %d %d ", value.toDouble(), copy.toFloat(), value.toInt(),
              value.toUInt(), whole, value.toULongLong(), ok, value.toBool());
  std::printf("%d %d %d %d %d %d ", value.userType(), empty.userType(), value.isNull(),
              empty.isNull(), empty.isValid(), value == other);
#if QT_VERSION_MAJOR == 6
  std::printf("%d %d ", QVariant::compare(value, other) == QPartialOrdering::Less,
              value.metaType().id());
#else
  std::printf("%d ", value < other);
#endif
  copy.setValue(y);
  value.swap(copy);
  empty = std::move(copy);
  other.clear();
  std::printf("%g %d %d %s\n", value.value<double>(), empty.value<int>(), other.isValid(),
              QVariant(x).typeName());
}

template <class T> void describe_all(std::initializer_list<T> samples) {
  for (const T x : samples)
    for (const T y : samples)
      describe(x, y);
}

// The accumulator holds a string now and then, which must be destroyed exactly once.
SEPARATE QVariant total(const QVariantList &cells, QVariant sum) {
  QVariant result = sum;
  for (const QVariant &cell : cells)
    if (cell.userType() == QMetaType::QString && cell.toDouble() == 0)
      result = cell;
    else
      result = result.toDouble() + cell.toDouble();
  return result;
}

// The real assignment must still see that both of its sides are one object.
SEPARATE double assigned_to_itself(QVariant &&first, int n) {
  QVariant top = std::move(first);
  for (int i = 0; i < n; i++) {
    QVariant next(i * 0.5);
    top = next.toDouble() > 9 ? next : top;
  }
  return top.toDouble();
}

int main() {
  std::printf("%g\n", assigned_to_itself(QString(40, QChar('7')), 3));
  describe_all<double>({0, -2.5, 1, 1 + 1e-14, 1e9});
  describe_all<float>({0, 1.5F});
  describe_all<int>({0, -3, 1 << 30});
  describe_all<unsigned>({0, 4000000000});
  describe_all<long long>({-1, 1LL << 40});
  describe_all<unsigned long long>({1, ~0ULL});
  describe_all<bool>({false, true});
  QString text = QString("te") + "xt";
  for (const QVariantList &cells : {QVariantList{1.5, 2, true, "4"}, QVariantList{1, text},
                                    QVariantList{text, 2.5, QVariant()}})
    std::printf("%s\n", qPrintable(total(cells, text).toString()));
  std::printf("%d\n", text.isDetached());
}
