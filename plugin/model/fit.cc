// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/fit.h"

#include "support/names.h"
#include "support/text.h"

namespace rcopt::model {
namespace {

// How many pointers and members `check_layouts` follows from the type it is given.
constexpr int max_type_depth = 8;

std::deque<source> sources;
std::multimap<std::string, source *> describers_of_record;
std::vector<const source *> unreported;

// The names of the data members of RECORD, without its bases.
std::vector<std::string> member_names(tree record) {
  std::vector<std::string> names;
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL && !DECL_ARTIFICIAL(field))
      names.emplace_back(DECL_NAME(field) ? IDENTIFIER_POINTER(DECL_NAME(field)) : "");
  return names;
}

bool has_prefix(const std::vector<std::string> &list, const std::vector<std::string> &prefix) {
  return std::mismatch(prefix.begin(), prefix.end(), list.begin(), list.end()).first ==
         prefix.end();
}

void check_record(tree record) {
  const std::string name = record_name(record);
  const auto [first, last] = describers_of_record.equal_range(name);
  const size_t reported_before = unreported.size();
  bool some_model_fits = false;
  for (auto entry = first; entry != last; ++entry)
    if (has_prefix(member_names(record), entry->second->layout.at(name)))
      some_model_fits = true;
    else
      turn_off(*entry->second, format("'%s' has other fields than it states", name.c_str()));
  // That the model of another version of the library is off is no news.
  if (some_model_fits)
    unreported.erase(std::remove_if(unreported.begin() + reported_before, unreported.end(),
                                    [](const source *model) { return model->bundled; }),
                     unreported.end());
}

void check_reachable(tree type, int depth) {
  static std::unordered_map<unsigned, int> checked_to_depth;
  if (depth == 0)
    return;
  if (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE)
    return check_reachable(TREE_TYPE(type), depth - 1);
  if (FUNC_OR_METHOD_TYPE_P(type) && depth == max_type_depth) {
    check_reachable(TREE_TYPE(type), depth - 1);
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
      check_reachable(TREE_VALUE(parameter), depth - 1);
  }
  if (!RECORD_OR_UNION_TYPE_P(type) || !COMPLETE_TYPE_P(type))
    return;
  int &done = checked_to_depth[TYPE_UID(type)];
  if (done >= depth)
    return;
  done = depth;
  check_record(type);
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL)
      check_reachable(TREE_TYPE(field), depth - 1);
}

} // namespace

source &new_source(const std::string &name, bool bundled) {
  return sources.emplace_back(source{name, bundled, {}, {}});
}

void read_layout(const value &section) {
  source &model = section.origin();
  for (const value &record : section.entries()) {
    for (const value &field : record.items())
      model.layout[record.key()].push_back(field.text());
    if (model.layout.count(record.key()))
      describers_of_record.emplace(record.key(), &model);
  }
}

void check_layouts(tree type) {
  check_reachable(type, max_type_depth);
}

void turn_off(source &model, const std::string &reason) {
  if (!model.is_on())
    return;
  model.misfit = reason;
  unreported.push_back(&model);
}

void report_misfits() {
  if (!dump_enabled_p())
    return;
  for (const source *model : std::exchange(unreported, {}))
    dump_printf_loc(MSG_MISSED_OPTIMIZATION, dump_user_location_t::from_location_t(input_location),
                    "rcopt: the model %s is off: %s\n", model->name.c_str(), model->misfit.c_str());
}

} // namespace rcopt::model
