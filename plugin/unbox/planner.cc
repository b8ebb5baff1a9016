// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/planner.h"

#include "analysis/markers.h"
#include "analysis/operand-ownership.h"
#include "scalarise/inlining.h"
#include "support/names.h"
#include "support/ranges.h"
#include "support/remarks.h"
#include "support/text.h"

namespace rcopt::unbox {
namespace {

// A function may grow by a fixed number of statements, and by a multiple of its size.
constexpr int base_growth = 6000;
constexpr int growth_factor = 3;
// How often the exploration starts again with what it has learnt.
constexpr int max_attempts = 16;

const char over_budget[] = "the function would need too many copies of its code; split it up";

int depth_of(const web &group) {
  int depth = 0;
  for (const site *source : group.sites)
    depth = std::max(depth, bb_loop_depth(gimple_bb(source->call)));
  return depth;
}

// The class of the use that STMT makes of a box of SOURCE.
operand_ownership use_at(gimple *stmt, const site &source, const web_finder &webs) {
  operand_ownership worst = operand_ownership::none;
  for (tree operand : operands(stmt))
    if (webs.web_of(operand) == source.web)
      worst = std::max(worst, classify(stmt, operand, value_ownership::owned));
  return worst;
}

std::string explain_escape(gimple *stmt, operand_ownership use) {
  auto *call = dyn_cast<gcall *>(stmt);
  if (use == operand_ownership::none)
    return call && !is_fence(call) && !as_marker(call)
               ? "it is alive across " + describe_callee(call) +
                     ", after which it could be too late to allocate or count it"
               : "it is alive where a count is read or a resource changes hands";
  if (call)
    return as_marker(call) ? "releasing it does more than free memory"
                           : "it is passed to " + describe_callee(call) +
                                 ", which no model covers for these arguments";
  if (use == operand_ownership::instantaneous_use)
    return "its memory is used in a way that no model covers";
  if (use == operand_ownership::bitwise_escape)
    return "its address is observed";
  return is_a<greturn *>(stmt) ? "it is returned" : "it is stored in memory";
}

int line_of(gimple *stmt) {
  return LOCATION_LINE(user_location(gimple_location(stmt)));
}

} // namespace

planner::planner(const web_finder &webs) : m_facts{webs} {
  calculate_dominance_info(CDI_DOMINATORS);
  calculate_dominance_info(CDI_POST_DOMINATORS);
  if (!keeps_real_semantics())
    for (const site &source : webs.sites())
      refuse(source, fast_math_reason);
}

planner::~planner() {
  free_dominance_info(CDI_DOMINATORS);
  free_dominance_info(CDI_POST_DOMINATORS);
}

void planner::refuse(const site &source, const std::string &reason, gimple *cause) {
  m_learnt.refused.try_emplace(&source, lessons::refusal{reason, cause});
}

// Gives up what is least likely to be missed: first resuming after a failed guard, then the webs
// that lie in the fewest loops.
void planner::shrink() {
  if (std::exchange(m_learnt.resumes, false))
    return;
  std::vector<const web *> left;
  for (const web &group : m_facts.webs.webs())
    if (std::any_of(group.sites.begin(), group.sites.end(),
                    [this](const site *source) { return !m_learnt.refused.count(source); }))
      left.push_back(&group);
  std::stable_sort(left.begin(), left.end(),
                   [](const web *a, const web *b) { return depth_of(*a) < depth_of(*b); });
  for (size_t i = 0; i < (left.size() + 2) / 3; i++)
    for (const site *source : left[i]->sites)
      refuse(*source, over_budget);
}

// One exploration. It gives a plan only if it has learnt nothing new.
std::optional<plan> planner::attempt() {
  const size_t known_before = m_learnt.size();
  explorer search(m_facts, m_learnt);
  std::optional<plan> result = search.run(base_growth + growth_factor * size_of(cfun));
  if (m_learnt.size() != known_before)
    return std::nullopt;
  if (!result)
    shrink();
  if (!result || search.refuse_blamed_webs())
    return std::nullopt;
  const std::set<const site *> gaining = search.fates.gaining_sites();
  m_escapes = search.fates.first_escapes();
  for (const site &source : m_facts.webs.sites()) {
    gimple *escape = m_escapes.count(&source) ? m_escapes.at(&source) : nullptr;
    if (gaining.count(&source))
      result->unboxed.push_back(&source);
    else
      refuse(source, escape ? explain_escape(escape, use_at(escape, source, m_facts.webs)) : "",
             escape);
  }
  return m_learnt.size() == known_before ? std::move(result) : std::nullopt;
}

plan planner::decide(bool is_final) {
  for (int tries = 0; tries < max_attempts && m_learnt.refused.size() < m_facts.webs.sites().size();
       tries++) {
    std::optional<plan> result = attempt();
    if (!result)
      continue;
    const size_t refused_before = m_learnt.refused.size();
    for (const site *source : is_final ? result->unboxed : std::vector<const site *>())
      if (m_approved.insert(source).second &&
          !may_transform(source->call, "unbox a " + source->box_name()))
        refuse(*source, "");
    if (m_learnt.refused.size() == refused_before)
      return std::move(*result);
  }
  for (const site &source : m_facts.webs.sites())
    refuse(source, over_budget);
  return {};
}

void planner::report(const plan &change) const {
  if (!remarks_wanted())
    return;
  for (const site *source : change.unboxed) {
    std::string message = "unboxed a " + source->box_name();
    if (const auto escape = m_escapes.find(source); escape != m_escapes.end())
      message += format(
          "; it is allocated only if it reaches line %d, where %s", line_of(escape->second),
          explain_escape(escape->second, use_at(escape->second, *source, m_facts.webs)).c_str());
    remark_optimized(source->call, message);
  }
  for (const site &source : m_facts.webs.sites())
    if (const auto found = m_learnt.refused.find(&source);
        found != m_learnt.refused.end() && !found->second.reason.empty()) {
      const auto &[reason, cause] = found->second;
      remark_missed(source.call, "the " + source.box_name() + " stays boxed: " +
                                     (cause ? format("at line %d, ", line_of(cause)) : "") +
                                     reason);
    }
}

} // namespace rcopt::unbox
