// SPDX-License-Identifier: GPL-3.0-or-later
// Tells a container's bookkeeping from its elements, in types and in memory references.
#pragma once

#include "model/cow.h"

namespace rcopt::cow {

// The families whose handle or header fields lie somewhere in an object of TYPE.
const std::vector<const model::cow_family *> &families_in(tree type);

// Whether CLASS_NAME is among the `classes` of a family that lies in TYPE.
bool is_container_class(const std::string &class_name, tree type);

// Whether TYPE is itself one of those classes.
bool is_container(tree type);

// "List" for "ns::List::append".
std::string class_of(tree fndecl);
// "ns::List<int>" for "ns::List<int>::append<long>".
std::string instance_of(tree fndecl);

// The modelled field that REFERENCE reads or writes. Its roles are 0 if there is none.
model::cow_field field_accessed_by(tree reference);

// What an address was derived from.
struct origin {
  enum class kind {
    // It may point into a handle or a header.
    unknown,
    // A container's elements, or a variable.
    own_storage,
    // A pointer to plain data that came from elsewhere.
    foreign,
    // One of the `tables` of a container.
    table,
  };

  kind what = kind::unknown;
  // Whether the objects there have a known type, so that none of them can be a handle.
  bool typed = false;
  // For elements of unknown type, the type of their header.
  tree header = NULL_TREE;
};

origin origin_of_pointer(tree pointer);
origin origin_of_reference(tree reference);

// Whether a store to REFERENCE might carry a handle or a part of one, whatever its address.
bool may_carry_handle(tree reference);

// Whether REFERENCE goes through a union, or reinterprets its object.
bool is_overlaid(tree reference);

// Whether REFERENCE is a member of the program's own struct, which no other type overlays.
bool is_plain_member(tree reference);

} // namespace rcopt::cow
