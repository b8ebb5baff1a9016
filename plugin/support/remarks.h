// SPDX-License-Identifier: GPL-3.0-or-later
// What the plugin tells its user about its changes: -fopt-info remarks and the bisect list.
#pragma once

#include "support/gcc.h"

namespace rcopt {

bool in_library_header(location_t where);

// The innermost line, among those that WHERE was inlined through, that is not in a library header.
location_t user_location(location_t where);

// Whether anyone reads remarks. Test it before composing a costly one.
bool remarks_wanted();

// Each prints "rcopt: MESSAGE" at the user's line for STMT, followed by the depth of STMT's loop.
void remark_optimized(gimple *stmt, const std::string &message);
void remark_missed(gimple *stmt, const std::string &message);

// Whether the change called WHAT may be made at STMT. Ask once, just before making it.
bool may_transform(gimple *stmt, const std::string &what);

// The remarks and the bisect position of work on a scratch body, which may never be committed.
class trial_log {
public:
  struct remark {
    dump_flags_t kind;
    location_t where;
    std::string text;
  };

  // Runs WORK, and holds back its remarks.
  void record(const std::function<void()> &work);
  // Runs the same WORK again in silence. `may_transform` repeats its answers.
  void replay(const std::function<void()> &work) const;
  // Prints the changes that were held back if they are to be COMMITTED, else what was missed.
  void publish(bool committed) const;

private:
  std::vector<remark> m_remarks;
  unsigned long m_changes_before = 0;
};

} // namespace rcopt
