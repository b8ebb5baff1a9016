#include "qt-containers.h"

template <class Ref> Ref filled(Ref container, unsigned long choice);

template <class Ref> Ref unusual(unsigned long choice) {
  Ref container;
  if constexpr (std::is_same_v<Ref, record>)
    container.d = new record_data;
  else if constexpr (!is_map<Ref>)
    while (container.size() < 4)
      container.append(element<Ref>(0));
  container = filled(std::move(container), choice);
  // Data that is static, or that the container does not own.
  if constexpr (std::is_same_v<Ref, QString>)
    if (choice % 4 < 2)
      return choice % 2 ? QStringLiteral("literal")
                        : QString::fromRawData(reinterpret_cast<const QChar *>(u"raw data"), 8);
  if constexpr (std::is_same_v<Ref, QByteArray>)
    if (choice % 4 < 2)
      return choice % 2 ? QByteArrayLiteral("literal") : QByteArray::fromRawData("raw data", 8);
#if QT_VERSION_MAJOR == 5
  if constexpr (std::is_same_v<Ref, QVector<unsigned>> || std::is_same_v<Ref, QList<int>>)
    container.setSharable(choice % 8 != 0);
#endif
  return container;
}

#include "containers-support.h"

template struct world<QVector<unsigned>>;
template struct world<QVector<double>>;
template struct world<QVector<item>>;
template struct world<QList<int>>;
template struct world<QString>;
template struct world<QByteArray>;
template struct world<int_map>;
template struct world<int_hash>;
template struct world<record>;
