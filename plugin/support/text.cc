// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/text.h"

namespace rcopt {
namespace {

std::string trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos)
    return {};
  return std::string(text.substr(first, text.find_last_not_of(' ') - first + 1));
}

} // namespace

std::string format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *buffer = xvasprintf(pattern, arguments);
  va_end(arguments);
  std::string text = buffer;
  free(buffer);
  return text;
}

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts;
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i < text.size(); i++) {
    if (strchr("<({", text[i]))
      depth++;
    else if (strchr(">)}", text[i]))
      depth--;
    else if (text[i] == ',' && depth == 0) {
      parts.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  if (!text.empty())
    parts.push_back(trimmed(text.substr(start)));
  return parts;
}

std::string spelling_hint(const std::string &word, const std::vector<std::string> &candidates) {
  auto_vec<const char *> spellings;
  for (const std::string &candidate : candidates)
    spellings.safe_push(candidate.c_str());
  const char *closest = find_closest_string(word.c_str(), &spellings);
  return closest ? format("; did you mean '%s'?", closest) : "";
}

} // namespace rcopt
