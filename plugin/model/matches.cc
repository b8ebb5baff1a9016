// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/matches.h"

#include "model/unit.h"
#include "support/names.h"
#include "support/options.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

constexpr size_t max_names_shown = 3;

struct user_pattern {
  tree_code kind;
  std::string text;
  const source *model;
  unsigned line;
  std::set<std::string> matches;
};

std::map<pattern_id, user_pattern> user_patterns;

// The functions or the fields that the file uses. Each plain name has its full spellings.
using name_list = std::map<std::string, std::set<std::string>>;
std::map<tree_code, name_list> names_in_file;

std::string joined(const std::vector<std::string> &items) {
  std::string text;
  for (const std::string &item : items)
    text += (text.empty() ? "" : ", ") + item;
  return text;
}

std::string first_few(const std::set<std::string> &names) {
  std::vector<std::string> shown(names.begin(), names.end());
  if (shown.size() > max_names_shown) {
    shown.resize(max_names_shown);
    shown.push_back(format("and %zu more", names.size() - max_names_shown));
  }
  return joined(shown);
}

void see(tree decl, const std::string &plain, const std::string &full) {
  names_in_file[TREE_CODE(decl)][plain].insert(full);
  for (const pattern_id id : matching_patterns(decl))
    if (const auto pattern = user_patterns.find(id); pattern != user_patterns.end())
      pattern->second.matches.insert(full);
}

void see_unit() {
  for (tree fndecl : functions_in_unit()) {
    const function_names &names = names_of(fndecl);
    see(fndecl, names.plain,
        names.templated + (names.parameters ? "(" + joined(*names.parameters) + ")" : ""));
  }
  for (tree field : fields_in_unit()) {
    const std::string name =
        record_name(DECL_CONTEXT(field)) + "::" + IDENTIFIER_POINTER(DECL_NAME(field));
    see(field, name, name);
  }
}

std::string why_unmatched(const user_pattern &pattern) {
  const name_list &names = names_in_file[pattern.kind];
  const std::string wanted =
      without_template_arguments(pattern.text.substr(0, pattern.text.rfind('(')));
  if (const auto same = names.find(wanted); same != names.end())
    return "; the file has " + first_few(same->second);
  std::vector<std::string> candidates;
  for (const auto &[name, spellings] : names) {
    if (ends_with(name, "::" + wanted))
      return "; did you mean '" + name + "'?";
    candidates.push_back(name);
  }
  const std::string hint = spelling_hint(wanted, candidates);
  return hint.empty() ? "; the file uses nothing like it" : hint;
}

void list_matches(void *, void *) {
  see_unit();
  std::vector<user_pattern> patterns;
  for (const auto &[id, pattern] : user_patterns)
    patterns.push_back(pattern);
  std::stable_sort(patterns.begin(), patterns.end(), [](const auto &a, const auto &b) {
    return std::tie(a.model->name, a.line) < std::tie(b.model->name, b.line);
  });
  const source *last_model = nullptr;
  for (const user_pattern &pattern : patterns) {
    const source *model = pattern.model;
    if (std::exchange(last_model, model) != model && !model->is_on())
      fprintf(stderr, "%s: the whole model is off: %s\n", model->name.c_str(),
              model->misfit.c_str());
    const std::string verdict = pattern.matches.empty()
                                    ? "no match: '" + pattern.text + "'" + why_unmatched(pattern)
                                    : "matched: " + first_few(pattern.matches);
    fprintf(stderr, "%s:%u: %s\n", model->name.c_str(), pattern.line, verdict.c_str());
  }
}

} // namespace

void note_pattern(pattern_id id, tree_code kind, const std::string &text, const value &entry) {
  if (options().list_matches && !entry.origin().bundled)
    user_patterns[id] = {kind, text, &entry.origin(), entry.line(), {}};
}

void register_match_listing(const char *plugin_name) {
  if (options().list_matches)
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, list_matches, nullptr);
}

} // namespace rcopt::model
