// SPDX-License-Identifier: GPL-3.0-or-later
// Tables from the functions and fields of the program to what the models say about them.
// A lookup passes over the models that are off.
#pragma once

#include "model/document.h"

namespace rcopt::model {

using pattern_id = unsigned;

// Each registers the patterns that the string ENTRY stands for. See pattern.h.
std::vector<pattern_id> add_function_patterns(const value &entry);
std::vector<pattern_id> add_field_patterns(const value &entry);

// The patterns that match the FUNCTION_DECL or FIELD_DECL DECL, in the order of the models.
const std::vector<pattern_id> &matching_patterns(tree decl);
bool pattern_is_on(pattern_id id);

template <class Row, std::vector<pattern_id> (*add_patterns)(const value &)> class decl_table {
public:
  // Gives ROW to everything that NAMES, a string or an array of them, matches.
  void add(const value &names, const Row &row) {
    m_rows.push_back(row);
    for (const value &name : names.items())
      for (const pattern_id id : add_patterns(name))
        m_row_of_pattern[id] = &m_rows.back();
  }

  std::vector<const Row *> find_all(tree decl) const {
    std::vector<const Row *> rows;
    if (decl)
      for (const pattern_id id : matching_patterns(decl))
        if (const auto row = m_row_of_pattern.find(id);
            row != m_row_of_pattern.end() && pattern_is_on(id))
          rows.push_back(row->second);
    return rows;
  }

  // The first row for DECL, which may be null.
  const Row *find(tree decl) const {
    const std::vector<const Row *> rows = find_all(decl);
    return rows.empty() ? nullptr : rows.front();
  }

private:
  std::deque<Row> m_rows;
  std::unordered_map<pattern_id, const Row *> m_row_of_pattern;
};

template <class Row> using function_table = decl_table<Row, add_function_patterns>;
template <class Row> using field_table = decl_table<Row, add_field_patterns>;

} // namespace rcopt::model
