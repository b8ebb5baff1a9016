// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/toml.h"

#include <algorithm>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace rcopt::model {
namespace {

node convert(const toml::node &source) {
  node result;
  result.line = std::max<unsigned>(source.source().begin.line, 1);
  if (const toml::table *table = source.as_table()) {
    for (const auto &[key, member] : *table) {
      result.members.push_back(convert(member));
      result.members.back().key = key.str();
    }
    std::stable_sort(result.members.begin(), result.members.end(),
                     [](const node &a, const node &b) { return a.line < b.line; });
  } else if (const toml::array *array = source.as_array()) {
    result.type = node::kind::array;
    for (const toml::node &member : *array)
      result.members.push_back(convert(member));
  } else if (source.is_string()) {
    result.type = node::kind::string;
    result.text = source.as_string()->get();
  } else if (source.is_integer()) {
    result.type = node::kind::integer;
    result.number = source.as_integer()->get();
  } else if (source.is_boolean()) {
    result.type = node::kind::boolean;
    result.number = source.as_boolean()->get();
  } else
    result.type = node::kind::other;
  return result;
}

} // namespace

std::variant<node, syntax_error> parse_toml(std::string_view text) {
  const toml::parse_result parsed = toml::parse(text);
  if (parsed)
    return convert(parsed.table());
  return syntax_error{parsed.error().source().begin.line,
                      std::string(parsed.error().description())};
}

} // namespace rcopt::model
