// SPDX-License-Identifier: GPL-3.0-or-later
// What a path knows of an integer or a pointer: an interval, possibly without zero.
#pragma once

#include "support/gcc.h"

namespace rcopt::check {

struct range {
  HOST_WIDE_INT low = HOST_WIDE_INT_MIN;
  HOST_WIDE_INT high = HOST_WIDE_INT_MAX;
  bool skips_zero = false;

  static range exactly(HOST_WIDE_INT number) { return {number, number}; }
  static range at_least(HOST_WIDE_INT number) { return {number, HOST_WIDE_INT_MAX}; }
  static range at_most(HOST_WIDE_INT number) { return {HOST_WIDE_INT_MIN, number}; }
  static range zero() { return exactly(0); }
  static range nonzero() { return {HOST_WIDE_INT_MIN, HOST_WIDE_INT_MAX, true}; }

  bool contains(HOST_WIDE_INT number) const {
    return low <= number && number <= high && !(skips_zero && number == 0);
  }
  bool is_empty() const { return low > high; }
  bool is_constant() const { return low == high; }
  bool is_zero() const { return low == 0 && high == 0; }
  bool is_everything() const { return *this == range(); }

  bool operator==(const range &other) const {
    return low == other.low && high == other.high && contains(0) == other.contains(0);
  }

  range without(HOST_WIDE_INT number) const {
    if (is_constant() && low == number)
      return {1, 0};
    return {low + (low == number), high - (high == number), skips_zero || number == 0};
  }

  range intersect(const range &other) const {
    const range both = {std::max(low, other.low), std::min(high, other.high)};
    return skips_zero || other.skips_zero ? both.without(0) : both;
  }

  bool overlaps(const range &other) const { return !intersect(other).is_empty(); }

  range hull(const range &other) const {
    return {std::min(low, other.low), std::max(high, other.high),
            !contains(0) && !other.contains(0)};
  }

  // Only whether it is zero.
  range truth() const { return is_zero() ? zero() : contains(0) ? range() : nonzero(); }
};

} // namespace rcopt::check
