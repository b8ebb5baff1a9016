// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/findings.h"

#include "check/suppression.h"
#include "support/names.h"

#include "intl.h"

namespace rcopt::check {
namespace {

constexpr const char *leak_tag = "rcopt-leak";
constexpr const char *over_release_tag = "rcopt-over-release";
constexpr const char *use_after_release_tag = "rcopt-use-after-release";

location_t place_of(const gimple *stmt) {
  return stmt ? gimple_location(stmt) : UNKNOWN_LOCATION;
}

// The user's line rather than the library's macro, in which GCC might also hide the warning.
location_t outside_macros(location_t where) {
  return linemap_resolve_location(line_table, where, LRK_MACRO_EXPANSION_POINT, nullptr);
}

std::string quoted(const std::string &text) {
  return open_quote + text + close_quote;
}

std::string doer(const gimple *stmt) {
  const auto *call = safe_dyn_cast<const gcall *>(stmt);
  if (!call)
    return "this statement";
  return gimple_call_fndecl(call) ? quoted(describe(gimple_call_fndecl(call))) : "this call";
}

std::string subject(const symbol &it) {
  if (it.name)
    return quoted(describe(it.name));
  if (it.produced && is_gimple_call(it.produced))
    return "the result of " + doer(it.produced);
  return it.source == provenance::interior ? "a pointer into an object" : "an object";
}

const char *origin_verb(provenance source) {
  switch (source) {
  case provenance::created:
    return " gives a new reference here";
  case provenance::borrowed:
    return " gives a borrowed reference here";
  case provenance::interior:
    return " gives a pointer into another object here";
  default:
    return nullptr;
  }
}

} // namespace

std::vector<findings::note> findings::history_of(const symbol &it, location_t except) {
  std::vector<note> notes;
  if (const char *verb = origin_verb(it.source); verb && it.produced)
    notes.push_back({place_of(it.produced), doer(it.produced) + verb});
  else if (it.source == provenance::borrowed && it.name)
    notes.push_back({DECL_SOURCE_LOCATION(it.name), "the caller only lends this argument"});
  if (it.dropped && place_of(it.dropped) != except) {
    const char *verb = it.dead                 ? " ends its life here"
                       : it.last_drop_was_gift ? " takes over the reference here"
                                               : " releases the reference here";
    notes.push_back({place_of(it.dropped), doer(it.dropped) + verb});
  }
  return notes;
}

void findings::leak(const symbol &it, location_t lost, proviso unless) {
  const gimple *source = it.source == provenance::created ? it.produced : it.retained;
  const std::string what = it.name ? " to " + subject(it) : "";
  std::vector<note> notes;
  if (it.retained && it.retained != source)
    notes.push_back({place_of(it.retained), doer(it.retained) + " takes a second reference here"});
  notes.push_back({lost, "on a path through here, nothing releases it or takes it over"});
  add({leak_tag, place_of(source), "the reference" + what + " from " + doer(source) + " is leaked",
       notes, unless, source});
}

void findings::over_release(const symbol &it, gimple *at, proviso unless) {
  add({over_release_tag, place_of(at),
       doer(at) + " gives up a reference to " + subject(it) + " that this function does not hold",
       history_of(it, place_of(at)), unless});
}

void findings::returns_borrowed(const symbol &it, location_t where, proviso unless) {
  add({over_release_tag, where,
       subject(it) + " is returned without the reference that the caller will release",
       history_of(it, where), unless});
}

void findings::use_after_release(const symbol &it, location_t where) {
  const bool is_dependent = it.source == provenance::borrowed || it.source == provenance::interior;
  add({use_after_release_tag, where,
       subject(it) + " is used after " + (is_dependent ? "its owner" : "it") + " was released",
       history_of(it, UNKNOWN_LOCATION)});
}

void findings::dangling_store(const symbol &it, gimple *store) {
  add({it.source == provenance::created ? over_release_tag : use_after_release_tag, place_of(store),
       subject(it) + " is stored here, but is released before the function returns",
       history_of(it, UNKNOWN_LOCATION), proviso::dangles_always, store});
}

void findings::add(finding found) {
  if (LOCATION_LOCUS(found.where) == UNKNOWN_LOCATION)
    found.where = cfun->function_end_locus;
  const auto repeats = [&](const finding &other) {
    return other.where == found.where && other.tag == found.tag && other.unless == found.unless;
  };
  if (std::none_of(m_findings.begin(), m_findings.end(), repeats))
    m_findings.push_back(std::move(found));
}

bool findings::stands(const finding &found) const {
  switch (found.unless) {
  case proviso::none:
    return true;
  case proviso::balanced_elsewhere:
  case proviso::returns_owned_elsewhere:
    return m_evidence.count({found.unless, found.about});
  case proviso::dangles_always:
  case proviso::no_stray_retain:
    return !m_evidence.count({found.unless, found.about});
  }
  gcc_unreachable();
}

void findings::print() const {
  // Across functions, because a template's instances and a constructor's clones share lines.
  static std::set<std::pair<location_t, std::string_view>> printed;
  for (const finding &found : m_findings) {
    const location_t where = outside_macros(found.where);
    if (!stands(found) || is_suppressed(found.where) ||
        !printed.insert({get_pure_location(where), found.tag}).second)
      continue;
    const auto_diagnostic_group group;
    if (warning_at(where, 0, "%s [%s]", found.text.c_str(), found.tag))
      for (const note &more : found.notes)
        if (LOCATION_LOCUS(more.where) != UNKNOWN_LOCATION)
          inform(outside_macros(more.where), "%s", more.text.c_str());
  }
}

} // namespace rcopt::check
