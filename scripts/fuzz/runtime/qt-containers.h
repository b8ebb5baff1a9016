#include "driver.h"

#include <QHash>
#include <QList>
#include <QMap>
#include <QSharedData>
#include <QString>
#include <QVector>

struct item {
  item(unsigned long value = 0) : value(value) {}
  item(const item &other) : value(other.value) { note(value); }
  item &operator=(const item &) = default;
  operator unsigned long() const { return value; }
  unsigned long value;
};

struct record_data : QSharedData {
  unsigned cells[4] = {};
};

// A class of the program's own that is shared implicitly.
struct record {
  using value_type = unsigned;
  unsigned &operator[](int i) { return d->cells[i]; }
  unsigned operator[](int i) const { return d->cells[i]; }
  int size() const { return 4; }
  void detach() { d.detach(); }
  bool isDetached() const { return d->ref.loadRelaxed() == 1; }
  QSharedDataPointer<record_data> d;
};

using int_map = QMap<int, unsigned>;
using int_hash = QHash<int, unsigned>;
template <class Ref> using grid = QVector<Ref>;
template <class Ref>
constexpr bool is_map = std::is_same_v<Ref, int_map> || std::is_same_v<Ref, int_hash>;
// When a container of `item` moves to a larger block depends on its capacity, which may differ.
template <class Ref>
constexpr bool has_fixed_length = std::is_same_v<Ref, record> || std::is_same_v<Ref, QVector<item>>;

template <class Ref> auto element(unsigned long value) {
  if constexpr (is_map<Ref>)
    return unsigned(value);
  else
    return typename Ref::value_type(ushort(value));
}

template <class Ref> decltype(auto) at(Ref &container, int i) {
  return container[i];
}

template <class Ref> unsigned long number_in(Ref &container, int i) {
  if constexpr (std::is_same_v<const Ref, const QString>)
    return container[i].unicode();
  else
    return container[i];
}

template <class Ref> int length(const Ref &container) {
  return container.size();
}

template <class Ref> long count(const Ref &container) {
  return container.isDetached();
}

template <class Ref> bool shares(const Ref &first, const Ref &second) {
  if constexpr (std::is_same_v<Ref, record>)
    return first.d == second.d;
  else
    return first.isSharedWith(second);
}

template <class Ref> void grow(Ref &container) {
  if constexpr (is_map<Ref>)
    container.insert(container.size() & 15, 1);
  else if constexpr (!has_fixed_length<Ref>)
    if (container.size() < 40)
      container.append(element<Ref>(sum));
}

template <class Ref> void shrink(Ref &container) {
  if (container.size() == 4)
    return;
  if constexpr (is_map<Ref>)
    container.remove(container.size() - 1);
  else if constexpr (std::is_same_v<Ref, QString> || std::is_same_v<Ref, QByteArray>)
    container.chop(1);
  else if constexpr (!has_fixed_length<Ref>)
    container.removeLast();
}

template <class Ref> void touch_first(Ref &container) {
  if constexpr (is_map<Ref>)
    *container.find(0) = element<Ref>(sum);
  else if constexpr (!std::is_same_v<Ref, record>)
    *container.begin() = element<Ref>(sum);
}

#include "containers.h"
