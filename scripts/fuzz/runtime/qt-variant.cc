#include "qt-variant.h"

// Too large to be held in place.
struct tracked {
  ~tracked() { note(-2); }
  bool operator==(const tracked &) const { return true; }
  long padding[8] = {};
};
Q_DECLARE_METATYPE(tracked)

template <class Ref> Ref unusual(unsigned long choice) {
  const unsigned which = choice / 8 % 16;
  switch (choice % 8) {
  case 0:
    return QVariant::fromValue(tracked());
  case 1:
    return QString::number(which);
  case 2:
    return QVariantList{1, 2.5};
  case 3:
  case 4:
    return qlonglong(integers[which]);
  default:
    return reals[which];
  }
}

static void describe(const QVariant &value) {
  note(value.userType());
  note(value.isNull());
  mix_real(value.toDouble());
}

static void alter(QVariant &place) {
  place.convert(QMetaType::Int);
}

template <class Ref> void reset_globals(bool) {}

#include "values-support.h"

template struct world<QVariant>;
