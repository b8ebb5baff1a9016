// SPDX-License-Identifier: GPL-3.0-or-later
// String helpers.
#pragma once

#include "support/gcc.h"

namespace rcopt {

// As sprintf.
std::string format(const char *pattern, ...) ATTRIBUTE_PRINTF_1;

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);

// The parts of TEXT between the commas that lie outside all brackets, without outer spaces.
std::vector<std::string> split_list(std::string_view text);

// "; did you mean 'X'?" for the X among CANDIDATES that is close to WORD, or nothing.
std::string spelling_hint(const std::string &word, const std::vector<std::string> &candidates);

} // namespace rcopt
