#include "qt-pointers.h"
#include "pointers-support.h"

template struct world<QSharedPointer<shared_node>>;
template struct world<QExplicitlySharedDataPointer<data_node>>;
