// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/parameter-summary.h"

#include "analysis/callees.h"
#include "analysis/fixpoint-cache.h"
#include "model/counted.h"
#include "support/names.h"

namespace rcopt {
namespace {

using use_kind = address_use::kind;

// A set of bytes, counted from a pointer. Any beyond the first few make it the set of all.
class byte_set {
public:
  static byte_set all() { return byte_set(true); }
  explicit byte_set(bool everything = false) : m_everything(everything) {}

  void add(byte_offset start, byte_offset size) {
    if (!start || !size || *start < 0 || *start + *size > tracked_bytes)
      *this = all();
    else if (!m_everything)
      for (HOST_WIDE_INT byte = *start; byte < *start + *size; byte++)
        m_bytes[byte] = true;
  }

  // Adds OTHER, whose pointer lies at OFFSET from this one's.
  void add(const byte_set &other, byte_offset offset) {
    if (other.m_everything)
      *this = all();
    for (HOST_WIDE_INT byte = 0; byte < tracked_bytes; byte++)
      if (other.m_bytes[byte])
        add(offset ? byte_offset(*offset + byte) : std::nullopt, 1);
  }

  bool overlaps(HOST_WIDE_INT start, HOST_WIDE_INT length) const {
    for (HOST_WIDE_INT byte = MAX(start, 0); byte < MIN(start + length, tracked_bytes); byte++)
      if (m_bytes[byte])
        return true;
    return m_everything;
  }

  bool operator==(const byte_set &other) const {
    return m_everything == other.m_everything && m_bytes == other.m_bytes;
  }

private:
  static constexpr HOST_WIDE_INT tracked_bytes = 256;

  bool m_everything;
  std::bitset<tracked_bytes> m_bytes;
};

struct parameter_summary {
  // Includes what is written through the address of a member, however far from it: a callee may
  // step back to the enclosing struct.
  byte_set written;
  bool captured = false;
  bool returned = false;
  // If the pointer is returned, how far it has been moved.
  byte_offset result_offset;
  // The pointer is compared with another.
  bool compared = false;

  static parameter_summary best() { return {byte_set(), false, false, std::nullopt}; }
  static parameter_summary worst() { return {byte_set::all(), true, true, std::nullopt}; }

  void add_result(byte_offset offset) {
    result_offset = returned && result_offset != offset ? std::nullopt : offset;
    returned = true;
  }

  bool operator==(const parameter_summary &other) const {
    return written == other.written && captured == other.captured && returned == other.returned &&
           result_offset == other.result_offset && compared == other.compared;
  }
};

fixpoint_cache<std::pair<cgraph_node *, unsigned>, parameter_summary> summaries;

parameter_summary summary_of_argument(const address_use &use);

parameter_summary compute_summary(function *body, tree parameter) {
  if (!parameter || !is_gimple_reg(parameter) || !POINTER_TYPE_P(TREE_TYPE(parameter)))
    return parameter_summary::worst();
  parameter_summary summary = parameter_summary::best();
  const auto judge = [&](const address_use &use) -> use_verdict {
    if (use.what == use_kind::store || use.what == use_kind::end_of_life)
      summary.written.add(use.offset, use.size);
    else if (use.what == use_kind::call_argument) {
      const parameter_summary inner = summary_of_argument(use);
      summary.written.add(inner.written, use.offset);
      summary.compared |= inner.compared;
    } else if (use.what == use_kind::comparison)
      summary.compared = true;
    else if (use.what == use_kind::returned) {
      summary.add_result(use.offset);
      return address_fate::non_escaping;
    }
    return summary_verdict(use);
  };
  tree pointer = ssa_default_def(body, parameter);
  if (pointer && address_walker(body).walk(pointer, judge).fate != address_fate::non_escaping)
    return parameter_summary::worst();
  return summary;
}

parameter_summary summary_of_parameter(cgraph_node *node, unsigned position) {
  return summaries.get({node, position}, [&] {
    function *body = summarised_body(node);
    return compute_summary(body, parameter_at(body, position));
  });
}

// What GCC knows, from the attributes of a builtin.
parameter_summary declared_summary(const address_use &use) {
  const address_fate fate = default_verdict(use).fate;
  const int flags = gimple_call_arg_flags(as_a<gcall *>(use.stmt), use.argument);
  if (fate > address_fate::dependent)
    return parameter_summary::worst();
  return {byte_set(!(flags & (EAF_UNUSED | EAF_NO_DIRECT_CLOBBER))), false,
          fate == address_fate::dependent, std::nullopt};
}

// A view that the call returns may point to an argument, and so may a pointer that it sets.
bool may_hand_pointer_out(const gcall *call) {
  tree result = gimple_call_return_type(call);
  for (tree link = TYPE_ARG_TYPES(gimple_call_fntype(call)); link; link = TREE_CHAIN(link))
    if (POINTER_TYPE_P(TREE_VALUE(link)) && POINTER_TYPE_P(TREE_TYPE(TREE_VALUE(link))))
      return true;
  return AGGREGATE_TYPE_P(result) && !model::is_handle_type(result);
}

// A harmless function only reads through a pointer to const, and a harmless method stays within
// its object.
std::optional<parameter_summary> harmless_summary(const gcall *call, unsigned position) {
  if (may_hand_pointer_out(call))
    return std::nullopt;
  parameter_summary summary = parameter_summary::best();
  summary.returned = POINTER_TYPE_P(gimple_call_return_type(call));
  if (takes_pointer_to_const(call, position))
    return summary;
  tree type = gimple_call_fntype(call);
  if (position > 0 || TREE_CODE(type) != METHOD_TYPE ||
      !COMPLETE_TYPE_P(TYPE_METHOD_BASETYPE(type)))
    return std::nullopt;
  summary.written.add(0, int_size_in_bytes(TYPE_METHOD_BASETYPE(type)));
  return summary;
}

parameter_summary summary_of_argument(const address_use &use) {
  const auto *call = as_a<gcall *>(use.stmt);
  if (const auto modelled =
          harmless_call_kind(call) ? harmless_summary(call, use.argument) : std::nullopt)
    return *modelled;
  const auto callees = possible_callees(call);
  if (!callees)
    return declared_summary(use);
  parameter_summary merged = parameter_summary::best();
  for (cgraph_node *callee : *callees) {
    const parameter_summary one = summary_of_parameter(callee, use.argument);
    merged.written.add(one.written, 0);
    merged.captured |= one.captured;
    merged.compared |= one.compared;
    if (one.returned)
      merged.add_result(one.result_offset);
  }
  return merged;
}

} // namespace

use_verdict summary_verdict(const address_use &use) {
  if (use.what == use_kind::return_slot && model::is_handle_type(TREE_TYPE(use.operand)))
    return address_fate::non_escaping;
  if (use.what != use_kind::call_argument)
    return default_verdict(use);
  const parameter_summary summary = summary_of_argument(use);
  if (summary.captured)
    return address_fate::pointer_escape;
  return {summary.returned ? address_fate::dependent : address_fate::non_escaping,
          summary.result_offset};
}

bool call_may_write(const address_use &use, HOST_WIDE_INT start, HOST_WIDE_INT length) {
  byte_set written;
  written.add(summary_of_argument(use).written, use.offset);
  return written.overlaps(start, length);
}

bool call_only_reads(const address_use &use) {
  return summary_of_argument(use) == parameter_summary::best();
}

void forget_parameter_summaries(cgraph_node *node) {
  for (int position = 0; position < list_length(DECL_ARGUMENTS(node->decl)); position++)
    summaries.forget({node, position});
}

std::string describe_parameters(cgraph_node *node) {
  std::string text;
  unsigned position = 0;
  for (tree parameter = DECL_ARGUMENTS(node->decl); parameter;
       parameter = DECL_CHAIN(parameter), position++) {
    if (!POINTER_TYPE_P(TREE_TYPE(parameter)))
      continue;
    const parameter_summary summary = summary_of_parameter(node, position);
    const char *fate = summary.written == byte_set() ? "borrowed" : "written";
    text += ", " + describe(parameter) + " " + (summary.captured ? "captured" : fate);
  }
  return text;
}

} // namespace rcopt
