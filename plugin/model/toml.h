// SPDX-License-Identifier: GPL-3.0-or-later
// A parsed model file. toml++ and GCC's headers cannot share a source file, so this includes
// neither.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rcopt::model {

struct node {
  enum class kind { table, array, string, integer, boolean, other };

  kind type = kind::table;
  unsigned line = 1;
  // The key of this node, if it lies in a table.
  std::string key;
  std::string text;
  // An integer, or 0 or 1 for a boolean.
  std::int64_t number = 0;
  // The members of a table or array, in the order of the file.
  std::vector<node> members;
};

struct syntax_error {
  unsigned line;
  std::string message;
};

std::variant<node, syntax_error> parse_toml(std::string_view text);

} // namespace rcopt::model
