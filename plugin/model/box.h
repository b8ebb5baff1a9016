// SPDX-License-Identifier: GPL-3.0-or-later
// The [[box]] and [[allocator]] sections: how a library wraps numbers, and what its calls do to
// them. docs/unboxing.md describes the keys.
#pragma once

#include "model/expression.h"
#include "model/index.h"

namespace rcopt::model {

// Conditions that are tested in order, so that each may rely on those before it.
using guard = std::vector<expression>;

// What an allocation does when memory runs out.
enum class on_exhaustion { aborts, returns_null, throws };

// `place` is a `load` expression.
struct assignment {
  expression place;
  expression content;
};

// One way to get the payload out of the existing box `p`.
struct box_reading {
  guard when;
  expression payload;
};

struct box_family;

// The boxes of one family that hold one type of payload.
struct box_kind {
  const box_family *family;
  // Its position among the family's kinds.
  unsigned index;
  std::string name;
  scalar payload;
  // The symbol of the function that allocates such a box from its payload.
  std::string make = {};
  // What `make` takes, which may be wider than the payload.
  scalar make_parameter = scalar::number;
  // `make` takes nothing, and returns one object that is never counted or freed.
  bool is_singleton = false;
  // For which `value` `make` returns an object that others hold too, and that is never freed.
  std::optional<expression> shared = {};
  // That object, over `value`, if it is always a static one.
  std::optional<expression> address = {};
  // A constant that operations on several kinds can tell this one by.
  std::optional<expression> tag = {};
  // What a program finds when it loads from the box `p`, over `value`.
  std::vector<assignment> fields = {};
  // For a box that is a struct, each of its words, over `value`.
  std::vector<expression> layout = {};
  // Holds if the existing box `p` is of this kind.
  guard test = {};
  std::vector<box_reading> readings = {};
};

// State outside the box that its constructor depends on, such as a lock or an allocator.
struct box_context {
  // For each function of the library, whether it leaves that state as it found it.
  function_table<bool> keeps;
  // Every operation on a box needs the state, and so proves that it holds again.
  bool needed_by_operations = false;
};

struct box_family {
  // A small number that is unique to this family.
  unsigned index = 0;
  std::string name;
  // The tag of the struct that a box is, or points to.
  std::string record;
  // Whether the model fits the target.
  std::optional<expression> applies;
  std::deque<box_kind> kinds;
  // The words of a box that is a struct. Empty if a box is a pointer to an allocation.
  std::vector<scalar> words;

  on_exhaustion failure = on_exhaustion::aborts;
  // What an operation whose result is a number returns when it fails.
  std::optional<std::int64_t> failure_result;
  // Calls that only tidy up after a failure.
  function_table<bool> cleanups;
  // Calls that cannot look at the count of a shared box.
  function_table<bool> runs_no_code;
  std::optional<box_context> context;

  int initial_count = 1;
  // The count of the box `p`, or else the symbol of a function that adds one to it.
  std::optional<expression> count;
  std::string retain;
  // If a new box has a floating reference, the function that makes it an ordinary one.
  std::string adopt;
  // Frees a box that is fresh from `make`.
  std::string discard;

  bool is_struct() const { return !words.empty(); }
};

struct box_parameter {
  // Empty if the operation ignores this argument.
  std::string name;
  // If the argument is a box, its kind. The name then stands for the payload.
  const box_kind *kind = nullptr;
  scalar type = scalar::ptr;
};

enum class box_effect { none, retain, release, sink, adopt, free };

// A copy between boxes that are structs, by the positions of the parameters.
struct box_copy {
  unsigned source = 0;
  // The result, if absent.
  std::optional<unsigned> target;
};

// What a call does when its arguments are of the given kinds and its guard holds.
struct box_operation {
  const box_family *family;
  std::vector<box_parameter> parameters = {};
  guard when = {};
  // It applies exactly when the guard of the operation before it has failed.
  bool otherwise = false;
  // The first call has an effect that later ones lack, so it must be a real one.
  bool initialises = false;
  std::optional<expression> result = {};
  std::vector<assignment> stores = {};
  // A box of this kind and payload is the result, or replaces the contents of `updates`.
  const box_kind *makes = nullptr;
  std::optional<expression> payload = {};
  std::optional<unsigned> updates = {};
  // The result is this parameter itself.
  std::optional<unsigned> returns = {};
  // Applies to the first box among the parameters.
  box_effect effect = box_effect::none;
  // These read before anything is written, and are written last.
  std::vector<box_copy> copies = {};

  bool makes_result() const { return makes && !updates; }
  std::optional<unsigned> first_box() const;
};

// The name by which an operation refers to the address of a result that is a struct.
inline constexpr const char *result_name = "result";

// A function that hands out plain memory.
struct allocator {
  on_exhaustion failure;
  // The size is the product of the arguments.
  bool zeroes;
  // Only objects that a counted handle holds are boxes.
  bool needs_handle;
};

void read_box(const value &section);
void read_allocator(const value &section);

// Each accepts null.
std::vector<const box_operation *> box_operations_of(tree fndecl);
const allocator *allocator_of(tree fndecl);
// The allocator whose memory FNDECL frees.
const allocator *allocator_freed_by(tree fndecl);

} // namespace rcopt::model
