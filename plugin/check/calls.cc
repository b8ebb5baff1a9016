// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/calls.h"

#include "check/arithmetic.h"
#include "check/memory.h"

namespace rcopt::check {
namespace {

using model::result_role;

// One way through one call.
class call_run {
public:
  call_run(path &p, const gcall *call, const contract &terms, const outcome &way)
      : m_path(p), m_call(call), m_terms(terms), m_way(way), m_operands(way.effects.size()) {}

  // Returns false if the path rules this outcome out.
  bool run();

private:
  value operand(int number);
  void flush_aggregates();
  void apply(effect it, value object);
  void scribble(unsigned index);
  value produce(const product &it);
  std::optional<value> produce_result();
  void doubt_untested_results();

  path &m_path;
  const gcall *m_call;
  const contract &m_terms;
  const outcome &m_way;
  std::vector<std::optional<value>> m_operands;
};

// Its value before the call, provided that it is first asked for before anything is written.
value call_run::operand(int number) {
  if (number == no_operand || number >= static_cast<int>(m_operands.size()))
    return {};
  if (!m_operands[number])
    m_operands[number] = is_pointee(number) ? load(m_path, operand(number - 1))
                                            : evaluate(m_path, gimple_call_arg(m_call, number / 2));
  return *m_operands[number];
}

// A summary covers only the first word behind an argument.
void call_run::flush_aggregates() {
  for (unsigned index = 0; index < gimple_call_num_args(m_call); index++) {
    const value address = operand(argument_operand(index));
    tree variable = variable_at(m_path, address);
    if (variable && m_terms.may_write_anywhere &&
        int_size_in_bytes(TREE_TYPE(variable)) != int_size_in_bytes(ptr_type_node))
      flush_variable(m_path, address);
  }
}

void call_run::apply(effect it, value object) {
  if (object.is_constant())
    return;
  if (it.uses || m_path[object.base].source == provenance::interior)
    use(m_path, object);
  // An operand's caller may have passed a floating one.
  if (it.may_adopt && it.change == 0 &&
      (m_path[object.base].floating != floating_state::no || m_path[object.base].operand >= 0))
    escape(m_path, object);
  if (it.becomes != no_entries) {
    const value container = operand(argument_operand(0));
    const bool is_taken =
        container.is_whole_symbol() && (m_path[container.base].releases_entries & it.becomes);
    it.keeps = it.gives = is_taken;
    it.change = is_taken ? -1 : 0;
    if (!is_taken)
      escape(m_path, object);
  }
  if (it.sinks)
    ref_sink(m_path, object);
  for (int count = 0; count < it.change; count++) {
    retain(m_path, object);
    m_path[object.base].used_since_retain = it.keeps;
  }
  if (it.keeps)
    keep(m_path, object, operand(it.keeper));
  for (int count = 0; count < it.stores; count++)
    store(m_path, {}, object);
  if (it.changes_items == container_change::take_items)
    change_container(m_path, object, it.changes_items);
  for (int count = 0; count > it.change; count--)
    it.gives ? give(m_path, object) : release(m_path, object);
}

void call_run::scribble(unsigned index) {
  const value address = operand(argument_operand(index));
  tree type = TREE_TYPE(gimple_call_arg(m_call, index));
  if (variable_at(m_path, address))
    flush_variable(m_path, address);
  else if (POINTER_TYPE_P(type) && POINTER_TYPE_P(TREE_TYPE(type)) && !address.is_constant()) {
    escape(m_path, load(m_path, address));
    store(m_path, address, m_path.fresh());
  }
}

value call_run::produce(const product &it) {
  if (it.role == result_role::argument)
    return operand(it.operand);
  const value made = m_path.fresh(it.values);
  const value source = operand(it.operand);
  if (made.is_constant())
    return made;
  const bool is_owned_element = it.role == result_role::element && source.is_whole_symbol() &&
                                (m_path[source.base].releases_entries & entry_values);
  symbol &object = m_path[made.base];
  if (it.is_reference()) {
    object.source = provenance::created;
    object.held = 1;
    object.floating = it.role == result_role::floating   ? floating_state::yes
                      : it.role == result_role::instance ? floating_state::maybe
                                                         : floating_state::no;
  } else if (it.role == result_role::borrowed || it.role == result_role::unowned ||
             is_owned_element)
    object.source = provenance::borrowed;
  else if (it.role == result_role::interior)
    object.source = provenance::interior;
  object.escaped = it.role == result_role::immortal;
  if (it.role == result_role::shared || it.role == result_role::unowned)
    object.shared = true;
  else if (it.role == result_role::member || object.source == provenance::borrowed ||
           object.source == provenance::interior)
    tie(m_path, made, source);
  return made;
}

// Nothing if an earlier call of the same pure function gave a result outside this outcome.
std::optional<value> call_run::produce_result() {
  tree callee = gimple_call_fndecl(m_call);
  if (!m_terms.is_pure || !callee || m_way.result.role != result_role::unknown ||
      gimple_call_num_args(m_call) > 2)
    return produce(m_way.result);
  const value result = m_path.memoised(-static_cast<int>(DECL_UID(callee)),
                                       operand(argument_operand(0)), operand(argument_operand(1)));
  return assume_within(m_path, result, m_way.result.values) ? std::optional(result) : std::nullopt;
}

// `x = make (); if (error_occurred ()) return;` tests x in all but name.
void call_run::doubt_untested_results() {
  for (symbol_id id = 0; id < m_path.size(); id++)
    if (m_path[id].source == provenance::created && m_path[id].values.contains(0))
      untrack(m_path, id);
}

bool call_run::run() {
  flush_aggregates();
  std::vector<int> touched;
  for (int number = 0; number < static_cast<int>(m_way.effects.size()); number++)
    if (!is_pointee(number) || !m_way.effects[number].is_nothing()) {
      if (!assume_within(m_path, operand(number), m_way.effects[number].needs))
        return false;
      touched.push_back(number);
    }
  // Releases come last, so that `set (owner, item); release (owner)` finds the item's keeper alive.
  std::stable_partition(touched.begin(), touched.end(), [&](int number) {
    return m_way.effects[number].change >= 0 || m_way.effects[number].gives;
  });
  // A summary does not reach a variable whose address lies behind an argument, as in a closure.
  for (const int number : touched)
    if (is_pointee(number) && variable_at(m_path, operand(number)))
      escape(m_path, operand(number));
  for (const int number : touched)
    apply(m_way.effects[number], operand(number));
  for (const int number : touched)
    change_container(m_path, operand(number), m_way.effects[number].changes_items);
  if (m_way.reveals_failure)
    doubt_untested_results();

  const std::optional<value> result = produce_result();
  if (!result)
    return false;
  std::vector<std::pair<value, value>> writes;
  for (unsigned index = 0; index < m_way.writes.size(); index++)
    if (const value address = operand(argument_operand(index));
        m_way.writes[index] && !address.is_constant())
      writes.emplace_back(address, produce(*m_way.writes[index]));
  if (m_terms.may_write_anywhere && !m_terms.is_pure)
    forget_shared_memory(m_path);
  for (const auto &[address, written] : writes)
    store(m_path, address, written);
  for (const int number : touched) {
    if (m_way.effects[number].scribbles)
      scribble(number / 2);
    if (m_way.effects[number].escapes)
      escape(m_path, operand(number));
  }

  const value container = m_way.result.is_reference() ? *result : operand(argument_operand(0));
  if (m_terms.releases_entries && container.is_whole_symbol())
    m_path[container.base].releases_entries = *m_terms.releases_entries;
  if (tree target = gimple_call_lhs(m_call))
    assign(m_path, target, *result);
  return true;
}

} // namespace

void run_call(path before, const gcall *call, const contract &terms, std::vector<path> &after) {
  const auto try_way = [&](path p, const outcome &way) {
    if (call_run(p, call, terms, way).run())
      after.push_back(std::move(p));
  };
  if (terms.outcomes.empty())
    return;
  // Most calls have one outcome, which needs no copy of the path.
  for (size_t way = 0; way + 1 < terms.outcomes.size(); way++)
    try_way(before, terms.outcomes[way]);
  try_way(std::move(before), terms.outcomes.back());
}

parameter_use use_of_parameter(const contract &terms, unsigned index) {
  if (terms.outcomes.empty())
    return parameter_use::borrows;
  const outcome &first = terms.outcomes.front();
  const effect &it = first.effects[argument_operand(index)];
  if (it.change != 0)
    return it.change > 0 ? parameter_use::retains
           : it.gives    ? parameter_use::consumes
                         : parameter_use::releases;
  if (it.escapes || it.keeps || it.stores > 0 || it.becomes != no_entries)
    return parameter_use::unknown;
  if (first.result.operand != argument_operand(index))
    return parameter_use::borrows;
  switch (first.result.role) {
  case result_role::argument:
    return parameter_use::forwards;
  case result_role::borrowed:
  case result_role::element:
  case result_role::interior:
    return parameter_use::lends;
  default:
    return parameter_use::borrows;
  }
}

} // namespace rcopt::check
