// SPDX-License-Identifier: GPL-3.0-or-later
#include "pairs/idle-detach.h"

#include "analysis/callees.h"
#include "analysis/heat.h"
#include "analysis/lower-expression.h"
#include "analysis/markers.h"
#include "analysis/parameter-summary.h"
#include "analysis/stored-types.h"
#include "analysis/summaries.h"
#include "model/detach.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "scalarise/body-pass.h"
#include "analysis/identity.h"

namespace rcopt {
namespace {

using model::is_detach;
using use_kind = address_use::kind;

constexpr int gain_per_detach = 4 * gain_per_pair;
// The most variables that are tried in one function, and statements in the life of one.
constexpr size_t max_variables = 32;
constexpr size_t max_lifetime = 2000;

struct local_copy {
  tree variable;
  std::vector<gcall *> detaches;
  // The elements that the function reads.
  std::vector<tree> elements;
  // The statements that use the buffer.
  std::unordered_set<const gimple *> buffer_uses;
  // What may run after a detach, while the variable lives.
  std::vector<gimple *> lifetime;
};

// A cold call of the library that returns nothing frees a buffer whose last reference has gone.
bool is_destruction(gimple *stmt, const std::vector<bool> &hot) {
  const auto *call = dyn_cast<gcall *>(stmt);
  return call && !hot[gimple_bb(call)->index] && harmless_call_kind(call) &&
         VOID_TYPE_P(gimple_call_return_type(call));
}

// Collects the uses of one variable, and fails unless they only detach it and read it.
class copy_finder {
public:
  copy_finder(tree variable, address_walker &walker, const std::vector<bool> &hot)
      : m_copy{variable, {}, {}, {}, {}}, m_walker(walker), m_hot(hot) {}

  std::optional<local_copy> run() {
    if (!accepts(m_copy.variable, &copy_finder::is_idle_handle_use) || !m_is_retained ||
        m_copy.detaches.empty())
      return std::nullopt;
    for (tree pointer : m_pointers)
      if (!accepts(pointer, &copy_finder::is_idle_buffer_use))
        return std::nullopt;
    return compares_only_with_itself() ? std::optional(m_copy) : std::nullopt;
  }

private:
  bool accepts(tree base, bool (copy_finder::*is_idle)(const address_use &)) {
    const auto judge = [&](const address_use &use) {
      return (this->*is_idle)(use) ? address_fate::non_escaping : address_fate::unknown;
    };
    return m_walker.walk(base, judge).fate == address_fate::non_escaping;
  }

  bool is_idle_handle_use(const address_use &use) {
    if (!use.certain)
      return false;
    if (use.what == use_kind::store) {
      m_is_retained |=
          gimple_assign_single_p(use.stmt) && is_retained(gimple_assign_rhs1(use.stmt));
      return true;
    }
    if (use.what == use_kind::load) {
      tree value = is_gimple_assign(use.stmt) ? gimple_assign_lhs(use.stmt) : NULL_TREE;
      if (value && TREE_CODE(value) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(value)))
        m_pointers.push_back(value);
      // A small memcpy moves a pointer as an integer.
      return value && TREE_CODE(value) == SSA_NAME &&
             (POINTER_TYPE_P(TREE_TYPE(value)) || get_alias_set(use.operand) != 0);
    }
    if (use.what == use_kind::call_argument && is_detach(use.stmt) &&
        m_hot[gimple_bb(use.stmt)->index]) {
      m_copy.detaches.push_back(as_a<gcall *>(use.stmt));
      return true;
    }
    return use.what == use_kind::end_of_life || is_reading_call(use);
  }

  bool is_idle_buffer_use(const address_use &use) {
    m_copy.buffer_uses.insert(use.stmt);
    if (use.what == use_kind::load)
      m_copy.elements.push_back(use.operand);
    // A retain would make a new handle, which may outlive this one.
    if (const std::optional<marker> operation = as_marker(use.stmt))
      return !operation->what->is_retain();
    return use.what == use_kind::load || is_bounds_test(use) || is_reading_call(use) ||
           is_destruction(use.stmt, m_hot);
  }

  // Comparing the buffer with another handle's is how a program asks whether they are shared.
  bool is_bounds_test(const address_use &use) {
    std::unordered_set<tree> seen;
    if (use.what != use_kind::comparison || !is_only_from_buffer(use.operand, seen))
      return false;
    m_comparisons[use.stmt].insert(use.operand);
    return true;
  }

  bool is_only_from_buffer(tree pointer, std::unordered_set<tree> &seen) const {
    pointer = strip_displacement(pointer).base;
    if (TREE_CODE(pointer) != SSA_NAME)
      return false;
    if (std::count(m_pointers.begin(), m_pointers.end(), pointer) || !seen.insert(pointer).second)
      return true;
    if (const gassign *step = defining_assignment(pointer))
      return gimple_assign_rhs_code(step) == POINTER_PLUS_EXPR &&
             is_only_from_buffer(gimple_assign_rhs1(step), seen);
    auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(pointer));
    for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
      if (!is_only_from_buffer(gimple_phi_arg_def(phi, i), seen))
        return false;
    return phi;
  }

  bool compares_only_with_itself() const {
    return std::all_of(m_comparisons.begin(), m_comparisons.end(), [](const auto &entry) {
      const gimple *test = entry.first;
      return entry.second.size() == 2 ||
             integer_zerop(gimple_op(test, gimple_code(test) == GIMPLE_COND ? 1 : 2));
    });
  }

  // A callee of the program could keep a pointer to the elements, and a result could be a new
  // handle.
  bool is_reading_call(const address_use &use) {
    if (use.what != use_kind::call_argument)
      return false;
    const auto *call = as_a<gcall *>(use.stmt);
    tree result = gimple_call_return_type(call);
    const bool only_reads = harmless_call_kind(call) &&
                            takes_pointer_to_const(call, use.argument) &&
                            (INTEGRAL_TYPE_P(result) || SCALAR_FLOAT_TYPE_P(result));
    // Any byte may be among those that it reads.
    if (only_reads)
      m_copy.elements.push_back(raw_reference(char_type_node, null_pointer_node, 0));
    return only_reads;
  }

  // Whether VALUE, or a value that it is a choice of, is given to a retain.
  static bool is_retained(tree value, int depth = 0) {
    constexpr int max_depth = 2;
    if (TREE_CODE(value) != SSA_NAME)
      return false;
    for (const gimple *user : users(value))
      if (const std::optional<marker> operation = as_marker(user);
          operation && operation->what->is_retain())
        return true;
    auto *phi = depth < max_depth ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)) : nullptr;
    for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
      if (is_retained(gimple_phi_arg_def(phi, i), depth + 1))
        return true;
    return false;
  }

  local_copy m_copy;
  address_walker &m_walker;
  const std::vector<bool> &m_hot;
  std::vector<tree> m_pointers;
  // The operands of each comparison that point into the buffer.
  std::unordered_map<gimple *, std::set<tree>> m_comparisons;
  bool m_is_retained = false;
};

// Fills in the lifetime of COPY. Fails if that is too long, or the buffer outlives it, as after
//   other = std::move (copy);
bool find_lifetime(local_copy &copy) {
  std::vector<gimple *> ends;
  const auto ends_life = [&](gimple *stmt) {
    return gimple_clobber_p(stmt) && gimple_assign_lhs(stmt) == copy.variable;
  };
  const auto note = [&](gimple *stmt) {
    (ends_life(stmt) ? ends : copy.lifetime).push_back(stmt);
    return copy.lifetime.size() > max_lifetime;
  };
  const auto revives = [&](gimple *stmt) {
    return gimple_store_p(stmt) && !gimple_clobber_p(stmt) &&
           get_base_address(gimple_get_lhs(stmt)) == copy.variable;
  };
  const auto outlives = [&](gimple *end) {
    return find_after(
        end, [&](gimple *stmt) { return copy.buffer_uses.count(stmt) && !revives(stmt); }, revives);
  };
  return std::none_of(copy.detaches.begin(), copy.detaches.end(),
                      [&](gcall *detach) { return find_after(detach, note, ends_life); }) &&
         std::none_of(ends.begin(), ends.end(), outlives);
}

// Whether STMT can tell that COPY still shares its buffer. It may look at a count, or write the
// elements through a pointer that was taken from the original.
bool notices_sharing(gimple *stmt, const local_copy &copy, const std::vector<bool> &hot) {
  if (const std::optional<marker> operation = as_marker(stmt))
    return operation->what->operation != model::count_operation::decrement && is_barrier(stmt);
  if (is_barrier(stmt))
    return true;
  if (!gimple_vdef(stmt) || is_destruction(stmt, hot) ||
      (is_gimple_assign(stmt) && DECL_P(get_base_address(gimple_assign_lhs(stmt)))))
    return false;
  return std::any_of(copy.elements.begin(), copy.elements.end(),
                     [stmt](tree element) { return may_overwrite(stmt, element); });
}

std::vector<local_copy> find_copies(const std::vector<bool> &hot) {
  std::vector<local_copy> copies;
  std::unordered_set<tree> tried;
  address_walker walker(cfun);
  for (gcall *call : calls(cfun)) {
    tree handle = is_detach(call) ? gimple_call_arg(call, 0) : NULL_TREE;
    tree variable = handle && TREE_CODE(handle) == ADDR_EXPR
                        ? get_base_address(TREE_OPERAND(handle, 0))
                        : NULL_TREE;
    if (!variable || !VAR_P(variable) || !auto_var_in_fn_p(variable, cfun->decl) ||
        tried.size() == max_variables || !tried.insert(variable).second)
      continue;
    if (std::optional<local_copy> copy = copy_finder(variable, walker, hot).run();
        copy && find_lifetime(*copy))
      copies.push_back(*copy);
  }
  return copies;
}

// A detach looks at a count, unless it is skipped too. So one copy that must detach can stop
// others.
void drop_noticed(std::vector<local_copy> &copies, const std::vector<bool> &hot) {
  for (size_t before = 0; std::exchange(before, copies.size()) != copies.size();) {
    std::unordered_set<const gimple *> skipped;
    for (const local_copy &copy : copies)
      skipped.insert(copy.detaches.begin(), copy.detaches.end());
    const auto is_noticed = [&](const local_copy &copy) {
      return std::any_of(copy.lifetime.begin(), copy.lifetime.end(), [&](gimple *stmt) {
        return !skipped.count(stmt) && notices_sharing(stmt, copy, hot);
      });
    };
    copies.erase(std::remove_if(copies.begin(), copies.end(), is_noticed), copies.end());
  }
}

void detach_only_if_needed(gcall *detach) {
  detour around(detach);
  gimple_seq test = nullptr;
  tree needed = lower_expression(model::detach_method_of(gimple_call_fndecl(detach))->needed_if,
                                 {{"p", unshare_expr(gimple_call_arg(detach, 0))}}, &test);
  around.head().add_all(test);
  around.skip_from(around.head().branch(needed, odds::unlikely).other, NULL_TREE);
}

} // namespace

int skip_idle_detaches() {
  const std::vector<bool> hot = hot_blocks(cfun);
  std::vector<local_copy> copies = find_copies(hot);
  drop_noticed(copies, hot);
  if (copies.empty() ||
      !may_transform(copies[0].detaches[0], "keep the copies that are only read from detaching"))
    return 0;
  int gain = 0;
  for (const local_copy &copy : copies)
    for (gcall *detach : copy.detaches) {
      remark_optimized(detach, "a copy that is only read no longer detaches");
      gain += gain_per_detach * weight_of(detach);
      detach_only_if_needed(detach);
    }
  finish_edits();
  return gain;
}

} // namespace rcopt
