// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/harmless.h"

#include "model/index.h"

namespace rcopt::model {
namespace {

function_table<harmless_kind> harmless_functions;

} // namespace

void read_harmless(const value &section) {
  const table entry = section.with_keys({"functions", "return_argument", "consume_structs"});
  for (const value &name : entry.items("return_argument"))
    harmless_functions.add(name, harmless_kind::returns_argument);
  for (const value &name : entry.items("consume_structs"))
    harmless_functions.add(name, harmless_kind::consumes_structs);
  for (const value &name : entry.items("functions"))
    harmless_functions.add(name, harmless_kind::plain);
}

std::optional<harmless_kind> harmless_kind_of(tree fndecl) {
  const harmless_kind *kind = harmless_functions.find(fndecl);
  return kind ? std::optional(*kind) : std::nullopt;
}

} // namespace rcopt::model
