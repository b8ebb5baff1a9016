// SPDX-License-Identifier: GPL-3.0-or-later
// Collects the warnings about one function, and prints each once.
#pragma once

#include "check/path.h"

namespace rcopt::check {

// A finding that another path through the function can show to be intended, or not.
enum class proviso {
  none,
  // Only if some path gives up the reference that the same retain took.
  balanced_elsewhere,
  // Only if the same store leaves a live object behind on no path.
  dangles_always,
  // Only if some path returns a reference that the caller must release.
  returns_owned_elsewhere,
  // Only if the function retains nothing that may be the same object under another name.
  no_stray_retain,
};

class findings {
public:
  void leak(const symbol &it, location_t lost, proviso unless = proviso::none);
  // The statement AT gives up a reference to IT that the function does not hold.
  void over_release(const symbol &it, gimple *at, proviso unless = proviso::none);
  void returns_borrowed(const symbol &it, location_t where, proviso unless);
  void use_after_release(const symbol &it, location_t where);
  // The function ends with the pointer that STORE wrote still in place, and IT dead.
  void dangling_store(const symbol &it, gimple *store);

  // Records the evidence that the proviso WHICH asks about, for the statement ABOUT if any.
  void witness(proviso which, const gimple *about = nullptr) { m_evidence.insert({which, about}); }

  void print() const;

private:
  struct note {
    location_t where;
    std::string text;
  };
  struct finding {
    const char *tag;
    location_t where;
    std::string text;
    std::vector<note> notes;
    proviso unless = proviso::none;
    const gimple *about = nullptr;
  };

  static std::vector<note> history_of(const symbol &it, location_t except);
  void add(finding found);
  bool stands(const finding &found) const;

  std::vector<finding> m_findings;
  std::set<std::pair<proviso, const gimple *>> m_evidence;
};

} // namespace rcopt::check
