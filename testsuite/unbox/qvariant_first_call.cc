// Qt 5's first canConvert registers metatypes, which shows in the ids of later ones.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVariant>
#include <cstdio>

struct Late {};
Q_DECLARE_METATYPE(Late)

int main(int argc, char **) {
  int convertible = 0;
  for (int i = 0; i < argc + 2; i++)
    convertible += QVariant(i * 0.5).canConvert<int>(); // { dg-optimized "unboxed a QVariant" }
  std::printf("%d %d\n", convertible, qMetaTypeId<Late>());
}
