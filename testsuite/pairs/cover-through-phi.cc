// A string that one of two branches made is still tested through its handle.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-options "-fPIC -DQT_NO_DEBUG" }
#include <QtCore/qstring.h>
#include <stdio.h>
__attribute__((noipa)) void unknown() noexcept {}
__attribute__((noinline)) static bool unique(const QString &s) {
  return s.isDetached();
}
__attribute__((noipa)) int run(bool c) noexcept {
  QString s = c ? QString(QLatin1String("abc")) : QString(QLatin1String("de"));
  QString t = s;
  unknown();
  return unique(s) * 100 + t.size();
}
int main() {
  printf("%d\n", run(true));
}
