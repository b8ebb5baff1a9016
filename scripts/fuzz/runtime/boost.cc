#include "boost.h"
#include "pointers-support.h"

template struct world<boost::shared_ptr<shared_node>>;
template struct world<boost::intrusive_ptr<safe_node>>;
template struct world<boost::intrusive_ptr<unsafe_node>>;
template struct world<boost::intrusive_ptr<plain_node>>;
template struct world<boost::intrusive_ptr<atomic_node>>;
