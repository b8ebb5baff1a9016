// SPDX-License-Identifier: GPL-3.0-or-later
// The plugin and each model are presented as if the source had included them.
//
// They are listed in the output of -MD, so make and ninja rebuild the object when one changes.
// The output of -E gets two line markers for each:
//
//   # 0 "my.toml"
//   # 0 "<rcopt 5d41402abc4b2a76b9719d911017c592>"
//
// ccache first looks at the files that the markers named last time, and finds the first line. If
// one has changed it looks at the preprocessed text, and finds the second.
#include "support/dependencies.h"

#include "support/options.h"
#include "support/text.h"

#include "cpplib.h"
#include "md5.h"

// Weak, because only the C and C++ compilers have a preprocessor.
extern cpp_reader *parse_in __attribute__((weak));
void deps_add_dep(mkdeps *, const char *) __attribute__((weak));
mkdeps *cpp_get_deps(cpp_reader *) __attribute__((weak));
cpp_options *cpp_get_options(cpp_reader *) __attribute__((weak));
cpp_callbacks *cpp_get_callbacks(cpp_reader *) __attribute__((weak));

namespace rcopt {
namespace {

std::string digest_of(const std::string &path) {
  alignas(md5_uint32) std::array<unsigned char, 16> digest;
  FILE *file = fopen(path.c_str(), "rb");
  if (!file || md5_stream(file, digest.data()) != 0)
    fatal_error(UNKNOWN_LOCATION, "rcopt: cannot read %s: %m", path.c_str());
  fclose(file);
  std::string text;
  for (const unsigned char byte : digest)
    text += format("%02x", byte);
  return text;
}

// GCC's own marker for "<built-in>" follows, so no line of the source is affected.
void print_line_marker(const std::string &name) {
  const line_map *map = linemap_add(line_table, LC_RENAME, 0, xstrdup(name.c_str()), 0);
  cpp_get_callbacks(parse_in)->file_change(parse_in, linemap_check_ordinary(map));
}

void depend_on(const std::string &path) {
  if (mkdeps *rule = cpp_get_deps(parse_in))
    deps_add_dep(rule, path.c_str());
  if (flag_preprocess_only && !cpp_get_options(parse_in)->preprocessed) {
    print_line_marker(path);
    print_line_marker("<rcopt " + digest_of(path) + ">");
  }
}

void add_dependencies(void *, void *plugin_path) {
  depend_on(static_cast<const char *>(plugin_path));
  for (const std::string &model : options().model_files)
    depend_on(model);
}

} // namespace

void register_dependencies(const plugin_name_args &plugin) {
  // This event comes after the main file is opened and before any of it is read.
  register_callback(plugin.base_name, PLUGIN_PRAGMAS, add_dependencies,
                    const_cast<char *>(plugin.full_name));
}

} // namespace rcopt
