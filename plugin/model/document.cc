// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document.h"

#include "support/text.h"

namespace rcopt::model {
namespace {

// Either a spelling hint for WORD or the whole list of CHOICES.
std::string advice(const std::string &word, const std::vector<std::string> &choices) {
  std::string text = spelling_hint(word, choices);
  if (!text.empty())
    return text;
  for (const std::string &choice : choices)
    text += (text.empty() ? "; expected one of " : ", ") + choice;
  return text;
}

} // namespace

void fail_at(const std::string &file, unsigned line, const std::string &message) {
  fatal_error(UNKNOWN_LOCATION, "rcopt: %s:%u: %s", file.c_str(), line, message.c_str());
}

void value::fail(const std::string &message) const {
  fail_at(m_origin->name, m_node->line, message);
}

void value::expect(node::kind type, const char *what) const {
  if (m_node->type != type)
    fail(key().empty() ? format("expected %s", what)
                       : format("'%s' must be %s", key().c_str(), what));
}

const std::string &value::text() const {
  expect(node::kind::string, "a string");
  return m_node->text;
}

std::int64_t value::integer() const {
  expect(node::kind::integer, "an integer");
  return m_node->number;
}

bool value::boolean() const {
  expect(node::kind::boolean, "true or false");
  return m_node->number != 0;
}

size_t value::one_of(const std::vector<std::string> &choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found == choices.end())
    fail(format("unknown value '%s'%s", text().c_str(), advice(text(), choices).c_str()));
  return found - choices.begin();
}

std::vector<value> value::items() const {
  if (m_node->type != node::kind::array)
    return {*this};
  std::vector<value> list;
  for (const node &member : m_node->members)
    list.emplace_back(member, *m_origin);
  return list;
}

std::vector<value> value::entries() const {
  expect(node::kind::table, "a table");
  std::vector<value> list;
  for (const node &member : m_node->members)
    list.emplace_back(member, *m_origin);
  return list;
}

table value::with_keys(const std::vector<std::string> &keys) const {
  for (const value &entry : entries())
    if (std::find(keys.begin(), keys.end(), entry.key()) == keys.end())
      entry.fail(
          format("unknown key '%s'%s", entry.key().c_str(), advice(entry.key(), keys).c_str()));
  return table(*this);
}

std::optional<value> table::find(const std::string &key) const {
  for (const value &entry : m_whole.entries())
    if (entry.key() == key)
      return entry;
  return std::nullopt;
}

value table::require(const std::string &key) const {
  const std::optional<value> entry = find(key);
  if (!entry)
    fail(format("the key '%s' is missing", key.c_str()));
  return *entry;
}

std::vector<value> table::items(const std::string &key) const {
  const std::optional<value> entry = find(key);
  return entry ? entry->items() : std::vector<value>();
}

bool table::flag(const std::string &key) const {
  const std::optional<value> entry = find(key);
  return entry && entry->boolean();
}

} // namespace rcopt::model
