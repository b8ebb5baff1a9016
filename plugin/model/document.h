// SPDX-License-Identifier: GPL-3.0-or-later
// Typed access to a model file. Whatever does not fit stops the compilation with the file and line.
#pragma once

#include "support/gcc.h"

#include "model/toml.h"

namespace rcopt::model {

// One model: a bundled one, or a user's file.
struct source {
  std::string name;
  bool bundled = false;
  // For each record that the model describes, the names of its first fields.
  std::map<std::string, std::vector<std::string>> layout;
  // Why the model does not fit this translation unit. Empty while it is on.
  std::string misfit;

  bool is_on() const { return misfit.empty(); }
};

class table;

// A view of one node. It is valid only while its file is being read.
class value {
public:
  value(const node &content, source &origin) : m_node(&content), m_origin(&origin) {}

  const std::string &text() const;
  std::int64_t integer() const;
  bool boolean() const;
  // The position of this string in CHOICES.
  size_t one_of(const std::vector<std::string> &choices) const;
  // The members of an array. Any other value counts as an array of itself.
  std::vector<value> items() const;
  // A table whose keys are all among KEYS.
  table with_keys(const std::vector<std::string> &keys) const;
  // The members of a table whose keys are free; see `key`.
  std::vector<value> entries() const;

  const std::string &key() const { return m_node->key; }
  unsigned line() const { return m_node->line; }
  node::kind type() const { return m_node->type; }
  source &origin() const { return *m_origin; }
  [[noreturn]] void fail(const std::string &message) const;

private:
  void expect(node::kind type, const char *what) const;

  const node *m_node;
  source *m_origin;
};

class table {
public:
  explicit table(value whole) : m_whole(whole) {}

  std::optional<value> find(const std::string &key) const;
  value require(const std::string &key) const;
  // The items under KEY, or none.
  std::vector<value> items(const std::string &key) const;
  // The boolean under KEY, or false.
  bool flag(const std::string &key) const;
  [[noreturn]] void fail(const std::string &message) const { m_whole.fail(message); }

private:
  value m_whole;
};

[[noreturn]] void fail_at(const std::string &file, unsigned line, const std::string &message);

} // namespace rcopt::model
