// SPDX-License-Identifier: GPL-3.0-or-later
// Which calls cannot reach a container that is a local variable.
#pragma once

#include "analysis/address-walker.h"

namespace rcopt::cow {

// The variable that REFERENCE lies in, or the pointer to the function's result if it lies there.
tree local_object_of(tree reference);

// Whether CALL, of a container's member function, keeps no pointer to its argument POSITION. That
// holds for the container itself and for another of its type, but not for what becomes an element,
// as in `watchers.emplaceBack(v)`, nor if the result may point back, as that of `splitRef` does.
// A result that is a plain pointer is for the caller to follow.
bool member_keeps_no_pointer(const gcall *call, unsigned position);

// Whether STMT stores or passes on a header pointer that HANDLE_FIELD, a field of a local
// container, may hold. An inlined copy constructor does, and never mentions the container's
// address:
//   d = v.d;  copy.d = d;  atomic_increment(&d->count);
bool hands_on_header(gimple *stmt, tree handle_field);

class privacy {
public:
  // Whether CALL can neither read nor write OBJECT, a result of `local_object_of`.
  bool is_hidden_from(tree object, const gcall *call);

private:
  struct exposure {
    bool analysed = false;
    std::unordered_set<const gimple *> given_to;
    // The blocks that may run after the address has escaped.
    std::unordered_set<basic_block> escaped_in;
  };

  exposure find_exposure(tree object);

  address_walker m_walker{cfun};
  std::unordered_map<tree, exposure> m_exposures;
};

} // namespace rcopt::cow
