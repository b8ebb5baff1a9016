// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/index.h"

#include "model/annotations.h"
#include "model/fit.h"
#include "model/matches.h"
#include "model/pattern.h"
#include "support/names.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

struct registered_pattern {
  // The name of an annotation needs no pattern.
  std::variant<std::monostate, function_pattern, field_pattern> pattern;
  source *model;
};

using id_list = std::vector<pattern_id>;

std::vector<registered_pattern> patterns;
std::unordered_map<std::string, id_list> functions_by_key, fields_by_key, annotations_by_name;
id_list functions_with_wildcards;
std::unordered_map<unsigned, id_list> matches_by_decl;
bool unit_checked = false;

template <class Pattern, class Filer> id_list add_patterns(const value &entry, Filer list_for) {
  id_list ids;
  for (const std::string &text : expand_alternatives(entry)) {
    ids.push_back(patterns.size());
    if (starts_with(text, "@")) {
      annotations_by_name[text].push_back(ids.back());
      patterns.push_back({std::monostate(), &entry.origin()});
    } else {
      const Pattern pattern(text, entry);
      list_for(pattern).push_back(ids.back());
      patterns.push_back({pattern, &entry.origin()});
    }
    note_pattern(ids.back(), std::is_same_v<Pattern, field_pattern> ? FIELD_DECL : FUNCTION_DECL,
                 text, entry);
  }
  matches_by_decl.clear();
  unit_checked = false;
  return ids;
}

id_list match_function(tree fndecl) {
  id_list candidates = functions_with_wildcards;
  if (const auto named = functions_by_key.find(index_key(fndecl)); named != functions_by_key.end())
    candidates.insert(candidates.end(), named->second.begin(), named->second.end());
  id_list matches;
  for (const pattern_id id : candidates) {
    const auto fit = std::get<function_pattern>(patterns[id].pattern).match(fndecl);
    if (fit == function_pattern::fit::exact)
      matches.push_back(id);
    else if (fit == function_pattern::fit::wrong_signature)
      turn_off(*patterns[id].model,
               format("'%s' has other parameters than it states", describe(fndecl).c_str()));
  }
  std::sort(matches.begin(), matches.end());
  if (!matches.empty())
    check_layouts(TREE_TYPE(fndecl));
  return matches;
}

id_list match_field(tree field) {
  id_list matches;
  if (!DECL_NAME(field))
    return matches;
  if (const auto named = fields_by_key.find(IDENTIFIER_POINTER(DECL_NAME(field)));
      named != fields_by_key.end())
    for (const pattern_id id : named->second)
      if (std::get<field_pattern>(patterns[id].pattern).match(field))
        matches.push_back(id);
  if (!matches.empty())
    check_layouts(DECL_CONTEXT(field));
  return matches;
}

const id_list &cached_matches(tree decl) {
  auto [entry, is_new] = matches_by_decl.try_emplace(DECL_UID(decl));
  id_list &matches = entry->second;
  if (!is_new)
    return matches;
  matches = TREE_CODE(decl) == FIELD_DECL ? match_field(decl) : match_function(decl);
  for (const std::string &name : annotation_names(decl))
    matches.insert(matches.end(), annotations_by_name[name].begin(),
                   annotations_by_name[name].end());
  return matches;
}

// A model must be off before its first entry is used, whichever function gives it away.
void check_whole_unit() {
  unit_checked = true;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    cached_matches(node->decl);
  }
}

} // namespace

std::vector<pattern_id> add_function_patterns(const value &entry) {
  return add_patterns<function_pattern>(entry, [](const function_pattern &pattern) -> id_list & {
    return pattern.key() ? functions_by_key[*pattern.key()] : functions_with_wildcards;
  });
}

std::vector<pattern_id> add_field_patterns(const value &entry) {
  return add_patterns<field_pattern>(entry, [](const field_pattern &pattern) -> id_list & {
    return fields_by_key[pattern.key()];
  });
}

const std::vector<pattern_id> &matching_patterns(tree decl) {
  if (!unit_checked)
    check_whole_unit();
  return cached_matches(decl);
}

bool pattern_is_on(pattern_id id) {
  return patterns[id].model->is_on();
}

} // namespace rcopt::model
