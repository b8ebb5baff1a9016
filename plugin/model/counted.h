// SPDX-License-Identifier: GPL-3.0-or-later
// The [[counted]] section: one kind of reference count and the operations on it.
#pragma once

#include "model/document.h"
#include "model/expression.h"

namespace rcopt::model {

// What a program can learn of a count through the library's interface.
enum class count_visibility { exact, sharing, nothing };

struct counted_family {
  // A small number that is unique to this family.
  unsigned index = 0;
  std::string name;
  count_visibility shows = count_visibility::exact;
  // The functions serve other counts too, and are primitives only when given the count field.
  bool only_on_count = false;
  // Increments and decrements of the count field are primitives where they stand.
  bool counts_inline = false;
  // The count field belongs to this family only in records whose first member has this type.
  std::string first_member;
  // Classes hold the references, so no `longjmp` can pass over a release.
  bool has_handles = false;
  // A live object may have a count of zero, unless a handle holds it.
  bool starts_at_zero = false;

  // An operation costs no more than a test of the count does.
  bool cheap = false;

  // Expressions over the counted pointer `p`.
  std::optional<expression> value;
  // When the retain fails and returns false.
  std::optional<expression> fails_if;
  // When a retain or a release runs code of the program.
  std::optional<expression> notifies_if;

  // Whether it pays, and is safe, to delay a release once a test has shown that it is not the last.
  bool can_postpone() const { return value && !notifies_if && !cheap; }
};

enum class count_operation {
  retain,
  // Destroys the object if that was the last reference.
  release,
  // Returns false if that was the last reference, and leaves the rest to its caller.
  decrement,
};

struct count_function {
  const counted_family *family;
  count_operation operation;
};

// A function that updates the atomic integer that its first argument points to.
struct atomic_method {
  int step;
  bool returns_new_value;
  // It takes the amount and a memory order. If not, it is sequentially consistent.
  bool takes_amount;
};

void read_counted(const value &section);
void read_atomic_methods(const value &section);

const atomic_method *atomic_method_of(tree fndecl);

// The family whose count is whatever field FNDECL increments, if it does nothing else; or null.
const counted_family *family_revealed_by(tree fndecl);
void add_revealed_count(tree field, const counted_family *family);

// The roles of FNDECL, which may be null. Only `only_on_count` families share a function.
std::vector<const count_function *> count_functions_of(tree fndecl);
// The family whose count is FIELD, or null.
const counted_family *family_counted_in(tree field);
// Whether FNDECL destroys the objects of a family that counts inline.
bool is_free_function(tree fndecl);
// Whether FIELD is a handle's pointer, and so holds a reference whenever it is not null.
bool is_owning_field(tree field);
// Whether TYPE is a handle: a class that never lets its own address out.
bool is_handle_type(tree type);
// Whether TYPE is or contains a handle; one of FAMILY, unless that is null.
bool holds_handle(tree type, const counted_family *family = nullptr);

} // namespace rcopt::model
