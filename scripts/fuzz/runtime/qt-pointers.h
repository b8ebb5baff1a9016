#include "pointers.h"

#include <QSharedData>
#include <QSharedPointer>

struct shared_node : watched {
  using watched::watched;
  QSharedPointer<shared_node> next;
};

struct data_node : watched, QSharedData {
  using watched::watched;
  QExplicitlySharedDataPointer<data_node> next;
};

template <class Ref> Ref make(unsigned long value) {
  return Ref(new std::remove_pointer_t<decltype(Ref().data())>(value));
}

// QSharedPointer does not show its count.
inline long count(const QSharedPointer<shared_node> &object) {
  return !object.isNull();
}

inline long count(const QExplicitlySharedDataPointer<data_node> &object) {
  return object ? object->ref.loadRelaxed() : 0;
}

inline QSharedPointer<shared_node> from_raw(const QSharedPointer<shared_node> &object) {
  return object.toWeakRef().toStrongRef();
}

inline QExplicitlySharedDataPointer<data_node>
from_raw(const QExplicitlySharedDataPointer<data_node> &object) {
  return QExplicitlySharedDataPointer<data_node>(object.data());
}

#include "values.h"
