#include <cstdio>
#include <memory>
#include <vector>
#ifdef QT_CORE_LIB
#include <QList>
#endif
