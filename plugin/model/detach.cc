// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/detach.h"

#include "model/index.h"

namespace rcopt::model {
namespace {

function_table<detach_method> detach_methods;

} // namespace

void read_detach(const value &section) {
  const table entry = section.with_keys({"methods", "needed_if"});
  detach_methods.add(
      entry.require("methods"),
      {read_expression(entry.require("needed_if"), {{"p", scalar::ptr}}, scalar::boolean)});
}

const detach_method *detach_method_of(tree fndecl) {
  return detach_methods.find(fndecl);
}

bool is_detach(const gimple *stmt) {
  return is_gimple_call(stmt) && detach_method_of(gimple_call_fndecl(stmt));
}

} // namespace rcopt::model
