#include <QVariant>

inline unsigned long payload(const QVariant &value) {
  return value.userType() == QMetaType::Int ? value.toInt() & 255 : 0;
}

inline long count(const QVariant &value) {
  return value.isDetached();
}

template <class Ref> Ref make(unsigned long value) {
  return int(value);
}

#include "values.h"
