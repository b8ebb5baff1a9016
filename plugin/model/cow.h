// SPDX-License-Identifier: GPL-3.0-or-later
// The [[cow]] section: one family of copy-on-write containers. docs/cow.md explains the keys.
#pragma once

#include "model/document.h"

namespace rcopt::model {

struct cow_family {
  // The count of a buffer that has one owner.
  HOST_WIDE_INT unique = 1;
  // The classes whose members never keep the address of a container, and through which alone a
  // buffer can gain an owner.
  std::set<std::string> classes;
  // The count of a header that is never freed. Without one, a moved-from container has no header.
  std::optional<HOST_WIDE_INT> moved_from_count;
};

// What a field is to its container. A field may play several roles.
enum cow_role : unsigned {
  // It lies in the object that the user declares.
  cow_handle = 1,
  // It lies in the block that the owners share.
  cow_header = 2,
  // It is the count, and is not atomic.
  cow_count = 4,
  // It locates the elements: a pointer, an offset or a trailing array.
  cow_elements = 8,
  // It points to an array that describes the container, such as its dimensions.
  cow_table = 16,
};

struct cow_field {
  const cow_family *family = nullptr;
  unsigned roles = 0;
  tree decl = NULL_TREE;
};

void read_cow(const value &section);

// The family whose uniqueness FNDECL tests with its first atomic load, or null.
const cow_family *family_checked_by(tree fndecl);
inline bool is_cow_check(tree fndecl) {
  return family_checked_by(fndecl);
}

// Whether FNDECL changes nothing but the container that it is called on.
bool is_isolated_method(tree fndecl);

// Whether FNDECL has a short fast path, however large it looks.
bool is_cow_accessor(tree fndecl);

// Whether FNDECL lets its caller tell a shared buffer from one that is not.
bool is_cow_observer(tree fndecl);

// The family whose count is FIELD, if its last copies may become moves.
const cow_family *movable_by(tree field);

cow_field cow_field_of(tree field);

// Whether any model has a count that is not atomic.
bool has_plain_cow_counts();

} // namespace rcopt::model
