// An array made by fromRawData has a single owner but still must not be written in place.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QByteArray>
#include <cstdio>

__attribute__((noinline)) QByteArray upper_view(const char *packet, int n) {
  QByteArray view = QByteArray::fromRawData(packet, n);
#ifdef NAIVE
  char *p = view.isDetached() ? const_cast<char *>(view.constData()) : view.data();
#else
  QByteArray &p = view;
#endif
  for (int i = 0; i < n; ++i)
    p[i] = char(view.at(i) & ~0x20);
  return view;
}

int main() {
  char packet[] = "header";
  const QByteArray upper = upper_view(packet, 6);
  std::printf("packet=%s upper=%.6s borrowed=%d\n", packet, upper.constData(),
              upper.constData() == packet);
}
