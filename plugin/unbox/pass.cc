// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/pass.h"

#include "analysis/count-fields.h"
#include "analysis/primitives.h"
#include "scalarise/cleanup.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "unbox/planner.h"
#include "unbox/preparation.h"
#include "unbox/result-slot.h"
#include "unbox/rewrite.h"
#include "unbox/struct-boxes.h"
#include "unbox/struct-choice.h"

namespace rcopt {
namespace unbox {
namespace {

constexpr ingredients makes_box = 1 << 0;
constexpr ingredients uses_box = 1 << 1;
constexpr ingredients allocates = 1 << 2;
constexpr ingredients frees = 1 << 3;
constexpr ingredients allocates_for_handle = 1 << 4;
constexpr ingredients releases = 1 << 5;
constexpr ingredients has_number_in_struct = 1 << 6;

constexpr int gain_per_box = 4 * gain_per_pair;
constexpr int gain_per_struct_call = gain_per_pair / 2;

// A box that is passed to or from a call is allocated, so helpers of up to this size are inlined.
constexpr int max_helper_size = 250;
constexpr int max_allocating_helper_size = 80;
constexpr int max_struct_helper_size = 120;
// A larger result is more than a wrapper around a handle.
constexpr int max_pointers_in_result = 3;

bool has_all(ingredients found, ingredients wanted) {
  return (found & wanted) == wanted;
}

bool is_constructor(const model::box_operation *operation) {
  return operation->makes;
}

bool points_to_counted(tree name) {
  return name && TREE_CODE(name) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(name)) &&
         holds_count(TREE_TYPE(TREE_TYPE(name)));
}

// The size that an allocator class asks for is constant only once it has been inlined.
bool may_allocate_for_handle(gcall *call) {
  tree result = gimple_call_lhs(call);
  if (!result || TREE_CODE(result) != SSA_NAME)
    return false;
  const std::vector<gimple *> next = users(result);
  const auto is_counted = [](gimple *user) { return points_to_counted(gimple_get_lhs(user)); };
  return allocation_at(call) || points_to_counted(result) ||
         std::any_of(next.begin(), next.end(), is_counted);
}

bool has_small_result(tree fndecl) {
  return int_size_in_bytes(TREE_TYPE(TREE_TYPE(fndecl))) <=
         max_pointers_in_result * int_size_in_bytes(ptr_type_node);
}

// A function with a loop spends its time there, unless the loop is short and the result a new box.
bool may_return_box(tree fndecl, ingredients found) {
  tree result = TREE_TYPE(TREE_TYPE(fndecl));
  return (POINTER_TYPE_P(result) || TREE_ADDRESSABLE(result)) &&
         (found & ~(uses_box | frees | releases));
}

std::vector<gcall *> struct_calls() {
  const std::vector<gcall *> found = struct_box_calls();
  if (found.empty() || keeps_real_semantics())
    return found;
  remark_missed(found.front(),
                "the " + family_at(found.front())->name + " stays boxed: " + fast_math_reason);
  return {};
}

int gain_of(const gimple *call) {
  return gain_per_box * weight_of(call);
}

// Plans the current function, and carries the plan out if IS_FINAL. Returns the gain.
int unbox_pointers(bool is_final) {
  const web_finder webs;
  if (webs.sites().empty())
    return 0;
  split_struct_copies(webs);
  split_after_operations();
  planner decisions(webs);
  const plan change = decisions.decide(is_final);
  if (is_final || change.unboxed.empty())
    decisions.report(change);
  int gain = 0;
  for (const site *source : change.unboxed)
    gain += gain_of(source->call);
  if (is_final && gain > 0)
    rewrite(change, webs);
  return gain;
}

class pass final : public body_pass {
public:
  bool is_trigger(tree fndecl) const override {
    const auto operations = model::box_operations_of(fndecl);
    const model::allocator *source = model::allocator_of(fndecl);
    return std::any_of(operations.begin(), operations.end(), is_constructor) ||
           (source && !source->needs_handle) || !model::count_functions_of(fndecl).empty();
  }

  ingredients ingredients_of(gimple *stmt) const override {
    if (const std::optional<primitive_use> use = recognise_primitive(stmt))
      return use->what->is_retain() ? 0 : releases;
    auto *call = dyn_cast<gcall *>(stmt);
    if (!call)
      return 0;
    if (const model::allocator *source = model::allocator_of(gimple_call_fndecl(call)))
      return !source->needs_handle           ? allocates
             : may_allocate_for_handle(call) ? allocates_for_handle
                                             : 0;
    if (const model::allocator *source = model::allocator_freed_by(gimple_call_fndecl(call)))
      return source->needs_handle ? 0 : frees;
    if (const model::box_family *family = family_at(call); family && family->is_struct())
      return is_on_number(call) ? has_number_in_struct : 0;
    ingredients found = 0;
    for (const model::box_operation *operation : operations_at(call))
      found |= (operation->makes ? makes_box : 0) | (operation->first_box() ? uses_box : 0);
    return found;
  }

  bool is_opportunity(ingredients found) const override { return found & ~(frees | releases); }

  bool may_gain(ingredients found) const override {
    return (found & has_number_in_struct) || has_all(found, makes_box | uses_box) ||
           has_all(found, makes_box | releases) || has_all(found, allocates | frees) ||
           has_all(found, allocates_for_handle | releases);
  }

  int size_worth_inlining(function *body, ingredients found) const override {
    if (has_loop(body) && !may_return_box(body->decl, found))
      return 0;
    if ((found & (makes_box | uses_box)) ||
        ((found & allocates_for_handle) && has_small_result(body->decl)))
      return max_helper_size;
    if (found & has_number_in_struct)
      return max_struct_helper_size;
    return found & allocates ? max_allocating_helper_size : 0;
  }

  bool keeps_call(const gcall *call) const override { return family_at(call); }

  void prepare() const override {
    if ((!struct_box_calls().empty() || allocates_memory()) && localise_result())
      scalarise_aggregates();
    if (allocates_memory() && shelter_handles(web_finder(true)))
      scalarise_aggregates();
  }

  int estimate() const override {
    int gain = unbox_pointers(false);
    for (gcall *call : struct_calls())
      gain += gain_per_struct_call * weight_of(call);
    return gain;
  }

  void finish() const override {
    unbox_pointers(true);
    if (const std::vector<gcall *> chosen = struct_calls(); !chosen.empty())
      expand_struct_boxes(chosen);
  }

private:
  static bool allocates_memory() {
    const std::vector<gcall *> all = calls(cfun);
    return std::any_of(all.begin(), all.end(), [](gcall *call) { return allocation_at(call); });
  }
};

} // namespace
} // namespace unbox

const body_pass &unbox_pass() {
  static const unbox::pass instance;
  return instance;
}

} // namespace rcopt
