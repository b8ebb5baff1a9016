// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/suppression.h"

#include "plugin.h"

namespace rcopt::check {
namespace {

constexpr const char *attribute_name = "rcopt_unchecked";
constexpr std::string_view macro_name = "RCOPT_UNCHECKED";

// The macro expands to its argument, so it changes no code. Only the locations show it.
bool is_within_macro(location_t where) {
  where = LOCATION_LOCUS(where);
  if (!linemap_location_from_macro_expansion_p(line_table, where))
    return false;
  const line_map *map = linemap_lookup(line_table, where);
  const line_map_macro *macro = linemap_check_macro(map);
  // The other macro may stand around this one, or in its argument.
  return linemap_map_get_macro_name(macro) == macro_name ||
         is_within_macro(linemap_unwind_toward_expansion(line_table, where, &map));
}

} // namespace

void register_suppression_attribute(const char *plugin_name) {
  const auto add_attribute = [](void *, void *) {
    static const attribute_spec spec = {attribute_name, 0,     0,       true,   false,
                                        false,          false, nullptr, nullptr};
    register_attribute(&spec);
  };
  register_callback(plugin_name, PLUGIN_ATTRIBUTES, add_attribute, nullptr);
}

bool is_suppressed(location_t where) {
  return lookup_attribute(attribute_name, DECL_ATTRIBUTES(cfun->decl)) || is_within_macro(where);
}

} // namespace rcopt::check
