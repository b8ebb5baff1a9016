#include "shared_ptr.h"
#include "pointers-support.h"

template struct world<std::shared_ptr<node>>;
template struct world<std::shared_ptr<number>>;
