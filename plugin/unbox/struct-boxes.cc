// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/struct-boxes.h"

#include "analysis/address-walker.h"
#include "scalarise/cleanup.h"
#include "support/options.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "unbox/operations.h"
#include "unbox/result-slot.h"
#include "unbox/tags.h"
#include "unbox/verify.h"
#include "unbox/struct-choice.h"

namespace rcopt::unbox {
namespace {

using model::box_family;
using model::box_kind;
using model::box_operation;
using word_list = std::vector<tree>;

// The address of OPERAND, which is a box or already points to one.
tree address_of(emitter &code, tree operand) {
  tree address = unshare_expr(operand);
  if (!POINTER_TYPE_P(TREE_TYPE(operand))) {
    mark_addressable(operand);
    address = build_fold_addr_expr(address);
  }
  return is_gimple_mem_ref_addr(address) ? address : code.load(address);
}

word_list read_words(emitter &code, const box_family &family, tree address) {
  word_list words;
  HOST_WIDE_INT offset = 0;
  for (const model::scalar word : family.words) {
    words.push_back(code.load(raw_reference(type_of(word), unshare_expr(address), offset)));
    offset += int_size_in_bytes(type_of(word));
  }
  return words;
}

void write_words(emitter &code, const box_family &family, tree address, const word_list &words) {
  HOST_WIDE_INT offset = 0;
  for (size_t i = 0; i < words.size(); i++) {
    tree type = type_of(family.words[i]), word = words[i];
    if (TYPE_SIZE(TREE_TYPE(word)) != TYPE_SIZE(type) || integer_zerop(word))
      word = emit_conversion(code, type, word);
    code.assign(raw_reference(TYPE_MAIN_VARIANT(TREE_TYPE(word)), unshare_expr(address), offset),
                word);
    offset += int_size_in_bytes(type);
  }
}

// The local variable that is exactly the box at ADDRESS, or null.
tree local_box(tree address) {
  tree variable = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
  return variable && VAR_P(variable) && auto_var_in_fn_p(variable, cfun->decl) ? variable
                                                                               : NULL_TREE;
}

// Every box exists, so each is inspected. The arguments are not yet addresses.
application bind(gcall *call, const box_operation &operation) {
  application choice = {&operation};
  for (unsigned i = 0; i < operation.parameters.size(); i++) {
    choice.arguments.push_back(gimple_call_arg(call, i));
    choice.inspected.push_back(operation.parameters[i].kind);
  }
  choice.extras[model::result_name] = create_tmp_reg(ptr_type_node);
  return choice;
}

void emit_made_box(guarded_code &arm, const box_operation &operation, tree payload, tree address) {
  guarded_code made = {arm.code, {{"value", payload}}};
  word_list words;
  for (const model::expression &word : operation.makes->layout)
    words.push_back(made.lower(word));
  write_words(arm.code, *operation.family, address, words);
}

void emit_operation(detour &around, gcall *call, application choice, tree result) {
  const box_operation &operation = *choice.operation;
  for (unsigned i = 0; i < choice.arguments.size(); i++)
    if (choice.inspected[i])
      choice.arguments[i] = address_of(around.head(), choice.arguments[i]);
  tree &result_address = choice.extras.at(model::result_name);
  const bool has_struct_result = result && AGGREGATE_TYPE_P(TREE_TYPE(result));
  if (has_struct_result)
    result_address = address_of(around.head(), result);
  const auto place = [&](std::optional<unsigned> at) {
    return at ? choice.arguments[*at] : result_address;
  };

  guarded_code arm = emit_guard(around.head(), choice);
  tree payload = operation.makes ? arm.lower_payload(operation) : NULL_TREE;
  if (options().verify)
    verify_shortcut(arm, call, choice, std::vector<const box_kind *>(choice.arguments.size()),
                    payload);
  std::vector<word_list> copied;
  for (const model::box_copy &copy : operation.copies)
    copied.push_back(read_words(arm.code, *operation.family, place(copy.source)));
  if (!has_struct_result)
    arm.emit_result(operation, result);
  if (result && operation.returns)
    arm.code.assign(result, unshare_expr(place(operation.returns)));
  if (has_struct_result || !AGGREGATE_TYPE_P(gimple_call_return_type(call)))
    arm.emit_stores(operation);
  if (payload)
    emit_made_box(arm, operation, payload, place(operation.updates));
  for (size_t i = 0; i < copied.size(); i++)
    if (has_struct_result || operation.copies[i].target)
      write_words(arm.code, *operation.family, place(operation.copies[i].target), copied[i]);
  around.skip_from(arm.code, result);
}

void make_first_call_real(emitter &code, const emitter &real_call) {
  tree called =
      build_decl(UNKNOWN_LOCATION, VAR_DECL, create_tmp_var_name("called"), boolean_type_node);
  TREE_STATIC(called) = DECL_ARTIFICIAL(called) = DECL_IGNORED_P(called) = true;
  varpool_node::add(called);
  emitter first = code.branch(code.load(called), odds::likely).other;
  first.assign(called, boolean_true_node);
  first.jump_to(real_call);
}

class expander {
public:
  explicit expander(const std::vector<gcall *> &chosen) : m_chosen(chosen.begin(), chosen.end()) {
    address_walker walker(cfun);
    for (gcall *call : chosen) {
      for (const box_operation *operation : operations_at(call))
        m_made.insert(operation->makes);
      for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        if (tree variable = local_box(gimple_call_arg(call, i));
            variable && !m_is_private.count(variable))
          m_is_private[variable] = is_private(walker, variable);
    }
  }

  void expand(gcall *call) {
    const std::vector<const box_operation *> operations = operations_at(call);
    detour around(call);
    if (operations.front()->initialises)
      make_first_call_real(around.head(), emitter::before(call));
    bool is_first = true;
    for (const box_operation *operation : operations)
      if (const application choice = bind(call, *operation);
          judge(choice) != verdict::never &&
          (std::exchange(is_first, false) || is_expected(*operation)))
        emit_operation(around, call, choice, gimple_call_lhs(call));
    emitter real = emitter::before(call);
    real.mark_cold();
    pass_copies(call, *operations.front(), real);
  }

private:
  bool is_private(address_walker &walker, tree variable) const {
    const auto judge_use = [this](const address_use &use) -> use_verdict {
      if (use.what != address_use::kind::call_argument || !m_chosen.count(use.stmt))
        return default_verdict(use);
      tree result = gimple_call_lhs(use.stmt);
      // Counter-example: in `v = c ? w : v`, a copy of the left side would hide the
      // self-assignment.
      return (result && POINTER_TYPE_P(TREE_TYPE(result))) || !local_box(use.operand)
                 ? address_fate::pointer_escape
                 : address_fate::non_escaping;
    };
    return walker.walk(variable, judge_use).fate == address_fate::non_escaping;
  }

  // A test for every kind at every call would cost more than it saves.
  bool is_expected(const box_operation &operation) const {
    const auto is_likely = [this](const model::box_parameter &parameter) {
      const box_kind *kind = parameter.kind;
      return !kind || kind->layout.empty() || kind->is_singleton || m_made.count(kind);
    };
    return std::all_of(operation.parameters.begin(), operation.parameters.end(), is_likely);
  }

  // Gives the real CALL copies of private variables, which can then live in registers. Nothing
  // else knows their addresses, and a box can be moved word by word.
  void pass_copies(gcall *call, const box_operation &operation, emitter &before) {
    const box_family &family = *operation.family;
    std::map<unsigned, tree> copies;
    std::vector<std::pair<tree, tree>> written;
    tree declared = TYPE_ARG_TYPES(TREE_TYPE(gimple_call_fndecl(call)));
    for (unsigned i = 0; declared && i < gimple_call_num_args(call);
         i++, declared = TREE_CHAIN(declared)) {
      tree address = gimple_call_arg(call, i), variable = local_box(address);
      if (!operation.parameters[i].kind || !variable || !m_is_private.at(variable))
        continue;
      tree &copy = copies[DECL_UID(variable)];
      if (!copy) {
        copy = address_of(before, local_of_type(TREE_TYPE(variable)));
        write_words(before, family, copy, read_words(before, family, address));
      }
      gimple_call_set_arg(call, i, unshare_expr(copy));
      if (!TYPE_READONLY(TREE_TYPE(TREE_VALUE(declared))))
        written.emplace_back(address, copy);
    }
    update_stmt(call);
    for (edge path : written.empty() ? std::vector<edge>() : successors(gimple_bb(call))) {
      emitter after = emitter::on_edge(path, gimple_location(call));
      for (const auto &[address, copy] : written)
        write_words(after, family, address, read_words(after, family, copy));
    }
  }

  std::unordered_set<const gimple *> m_chosen;
  std::unordered_set<const box_kind *> m_made;
  std::unordered_map<tree, bool> m_is_private;
};

} // namespace

void expand_struct_boxes(const std::vector<gcall *> &chosen) {
  std::vector<gcall *> approved;
  for (gcall *call : chosen) {
    const std::string name = family_at(call)->name;
    if (!may_transform(call, "spell out a call on a " + name))
      continue;
    approved.push_back(call);
    if (makes_number(call))
      remark_optimized(call, "unboxed a " + name);
  }
  expander calls(approved);
  for (gcall *call : approved)
    calls.expand(call);
  update_virtual_operands();
  finish_edits();
  scalarise_aggregates();
  if (fold_tag_tests())
    scalarise_aggregates();
}

} // namespace rcopt::unbox
