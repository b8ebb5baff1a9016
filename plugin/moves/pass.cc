// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the last copy of a local copy-on-write container into a move, so that the first write to
// the copy finds the buffer unshared.
//
//   List tmp (v);                      if (v is the only owner) { tmp = bits of v; v = empty; }
//   v = step (tmp);             =>     else List tmp (v);
//                                      v = step (tmp);
//
// From the copy until `v` is destroyed or overwritten, the buffer has one owner fewer. No correct
// program can tell, if
//   - nothing uses `v`, or a pointer into it, on any path in between, exceptions included;
//   - the elements are trivial, so that neither skipping their copies nor freeing them earlier runs
//     any code;
//   - all the code that runs in between is known, and none of it asks whether a buffer is shared
//     or keeps a const pointer into a container across a write.
//
// The pass runs before any inlining, while the containers' operations are still calls.
#include "moves/pass.h"

#include "analysis/summaries.h"
#include "cow/storage.h"
#include "moves/observers.h"
#include "moves/rewrite.h"
#include "support/emit.h"
#include "support/names.h"
#include "support/options.h"
#include "support/passes.h"
#include "support/ranges.h"
#include "support/remarks.h"

namespace rcopt::moves {
namespace {

using call_kind = member_call::kind;

// Each candidate costs a walk over its function.
constexpr size_t max_copies_per_function = 200;

struct last_copy {
  gcall *copy;
  member_call member;
  // A variable, or the SSA name that points to the function's result.
  tree source;
  const layout *shape;
};

std::vector<last_copy> copies_of_locals(function *fn) {
  std::vector<last_copy> found;
  for (gcall *call : calls(fn)) {
    if (gimple_call_num_args(call) != 2)
      continue;
    tree source = root_of_address(gimple_call_arg(call, 1));
    const bool is_result = TREE_CODE(source) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(source) &&
                           SSA_NAME_VAR(source) == DECL_RESULT(fn->decl);
    if (!is_result && !(VAR_P(source) && auto_var_in_fn_p(source, fn->decl)))
      continue;
    const layout *shape = layout_of(type_of_object(source));
    const auto member = shape ? as_member_call(call, *shape->family) : std::nullopt;
    // A copy of a base class alone would leave the rest behind.
    if (member && cow::class_of(gimple_call_fndecl(call)) == record_name(type_of_object(source)) &&
        (member->what == call_kind::copy_assignment ||
         (member->what == call_kind::copy_constructor && !gimple_call_lhs(call))) &&
        root_of_address(gimple_call_arg(call, 0)) != source)
      found.push_back({call, *member, source, shape});
  }
  return found;
}

class judge {
public:
  judge(const last_copy &candidate, observer_search &observers)
      : m_copy(candidate), m_observers(observers) {}

  // Whether the source is dead after the copy, and something then writes to such a container.
  bool is_worth_moving() {
    m_uses = interior_tracer(cfun, *m_copy.shape->family).uses_of_container(m_copy.source);
    const auto reads_source = [&](gimple *stmt) {
      return m_uses->count(stmt) && !ends_source(stmt);
    };
    return m_uses && !first_in_between(reads_source) &&
           first_in_between([&](gimple *stmt) { return m_observers.may_write(stmt); });
  }

  std::optional<std::string> objection() {
    if (!m_copy.shape->has_trivial_elements)
      return "copying its elements may have effects";
    for (gcall *call : calls(cfun))
      if (m_observers.adopts_buffer(call, cfun))
        return describe_callee(call) + " may bring pointers into it along";
      else if (may_leave_pointer_behind(call))
        return describe_callee(call) + " may keep a pointer into it";
    std::optional<std::string> reason;
    first_in_between(
        [&](gimple *stmt) { return (reason = m_observers.objection_to(stmt, cfun)).has_value(); });
    if (const gcall *call = reason ? nullptr : m_observers.original_that_lets_go(m_copy.copy))
      return "it may keep a buffer alive for pointers into the container of " +
             describe_callee(call);
    return reason;
  }

private:
  gimple *first_in_between(const std::function<bool(gimple *)> &wanted) const {
    return find_after(m_copy.copy, wanted, [&](gimple *stmt) { return ends_source(stmt); });
  }

  bool ends_source(gimple *stmt) const {
    if (gimple_clobber_p(stmt))
      return gimple_assign_lhs(stmt) == m_copy.source;
    const auto member = as_member_call(stmt, *m_copy.shape->family);
    if (!member || root_of_address(gimple_call_arg(stmt, 0)) != m_copy.source)
      return false;
    if (member->what != call_kind::copy_assignment && member->what != call_kind::move_assignment)
      return member->what == call_kind::destructor;
    tree other = root_of_address(gimple_call_arg(stmt, 1));
    // A move assignment may swap, and so show what the source held.
    if (member->what == call_kind::move_assignment)
      return other != m_copy.source && is_temporary(other, stmt, cfun);
    return other != m_copy.source && !is_derived_from_source(other);
  }

  // As in `v = identity(v)`, which returns a reference.
  bool is_derived_from_source(tree root) const {
    return TREE_CODE(root) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(root);
  }

  // Whether CALL is given the source, or makes a container that may become the source.
  bool may_leave_pointer_behind(gcall *call) const {
    tree result = gimple_call_lhs(call);
    const bool makes_one = result && layout_of(TREE_TYPE(result)) == m_copy.shape;
    return (makes_one || m_uses->count(call)) &&
           m_observers.may_keep_pointer(call, !makes_one && is_given_source(call));
  }

  bool is_given_source(const gcall *call) const {
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
      if (root_of_address(gimple_call_arg(call, i)) == m_copy.source)
        return true;
    return false;
  }

  const last_copy &m_copy;
  observer_search &m_observers;
  std::optional<use_set> m_uses;
};

class move_pass : public simple_ipa_opt_pass {
public:
  move_pass() : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "rcopt-moves"), g) {}

  bool gate(function *) override { return !seen_error() && unit_has_containers(); }

  // Every function is judged before any is changed, since a move looks like an observer.
  unsigned execute(function *) override {
    std::vector<std::pair<cgraph_node *, std::vector<last_copy>>> changes;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
      if (!is_eligible(node))
        continue;
      push_cfun(node->get_fun());
      if (std::vector<last_copy> moves = choose_moves(); !moves.empty())
        changes.emplace_back(node, std::move(moves));
      pop_cfun();
    }
    m_searches.clear();
    for (const auto &[changed, moves] : changes)
      apply(changed, moves);
    return 0;
  }

private:
  static bool is_eligible(cgraph_node *node) {
    function *fn = node->get_fun();
    return opt_for_fn(node->decl, optimize) >= 2 && !node->optimize_for_size_p() &&
           !(flag_sanitize & SANITIZE_THREAD) && gimple_in_ssa_p(fn) && !fn->calls_setjmp &&
           !fn->has_nonlocal_label && !in_library_header(DECL_SOURCE_LOCATION(node->decl));
  }

  std::vector<last_copy> choose_moves() {
    const std::vector<last_copy> candidates = copies_of_locals(cfun);
    if (candidates.size() > max_copies_per_function) {
      remark_missed(candidates.front().copy,
                    "too many copies to consider moving; split the function");
      return {};
    }
    std::vector<last_copy> chosen;
    for (const last_copy &candidate : candidates) {
      const model::cow_family &family = *candidate.shape->family;
      judge trial(
          candidate,
          m_searches.try_emplace({&family, candidate.member.element}, family, candidate.member)
              .first->second);
      if (!trial.is_worth_moving())
        continue;
      const std::string name = "the last copy of '" + describe(candidate.source) + "'";
      if (const std::optional<std::string> reason = trial.objection())
        remark_missed(candidate.copy,
                      "kept " + name + ": " + *reason + "; use std::move if it is safe");
      else if (may_transform(candidate.copy, "moving " + name)) {
        remark_optimized(candidate.copy, "turned " + name + " into a move");
        chosen.push_back(candidate);
      }
    }
    return chosen;
  }

  static void apply(cgraph_node *node, const std::vector<last_copy> &moves) {
    push_cfun(node->get_fun());
    for (const last_copy &move : moves)
      if (move.member.what == call_kind::copy_constructor)
        move_instead_of_constructing(move.copy, type_of_object(move.source), *move.shape);
      else
        release_after_assigning(move.copy, *move.shape);
    finish_edits();
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
    pop_cfun();
    refresh_summary(node);
  }

  std::map<std::pair<const model::cow_family *, std::string>, observer_search> m_searches;
};

} // namespace

void register_pass() {
  add_callback(PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) {
    if (!in_lto_p && optimize >= 2)
      measure_containers();
  });
  insert_pass(new move_pass, PASS_POS_INSERT_BEFORE, "ipa-opt_local_passes");
}

} // namespace rcopt::moves
