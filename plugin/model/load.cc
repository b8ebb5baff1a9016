// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/load.h"

#include "model/bundled.h"
#include "model/fit.h"
#include "model/sections.h"
#include "support/options.h"
#include "support/text.h"
#include "support/passes.h"

namespace rcopt::model {
namespace {

constexpr int format_version = 1;
constexpr size_t max_file_megabytes = 4;

// Models of this name serve only the checker, and are too long to parse for nothing.
constexpr std::string_view checker_model_suffix = "/ownership";

std::string read_file(const std::string &path) {
  std::string text((max_file_megabytes << 20) + 1, '\0');
  FILE *file = fopen(path.c_str(), "rb");
  if (file)
    text.resize(fread(text.data(), 1, text.size(), file));
  if (!file || ferror(file))
    fatal_error(UNKNOWN_LOCATION, "rcopt: %s: cannot read the model: %m", path.c_str());
  fclose(file);
  if (text.size() > max_file_megabytes << 20)
    fatal_error(UNKNOWN_LOCATION, "rcopt: %s: a model may have at most %d MiB", path.c_str(),
                static_cast<int>(max_file_megabytes));
  return text;
}

// Comes before the test for unknown keys, which a later format may have added.
void check_format(const table &file) {
  const std::optional<value> version = file.find("format");
  if (!version)
    file.fail(format("a model must start with 'format = %d'", format_version));
  if (version->integer() != format_version)
    version->fail(format("this rcopt reads 'format = %d' only", format_version));
}

void add_model(const std::string &name, const node &root, bool bundled) {
  const value whole(root, new_source(name, bundled));
  check_format(table(whole));
  std::vector<std::string> keys = {"format"};
  for (const section &part : sections())
    keys.emplace_back(part.key);
  const table file = whole.with_keys(keys);
  for (const section &part : sections())
    for (const value &item : file.items(part.key))
      part.read(item);
}

// Parsing every bundled model would take as long as compiling a small file.
class bundled_loader {
public:
  // GCC collects unused identifiers once the file has been parsed, so this runs for each function.
  void look_for_signs() {
    for (size_t i = 0; i < m_models.size(); i++)
      m_is_named[i] =
          m_is_named[i] || m_models[i].signs.empty() ||
          std::any_of(m_models[i].signs.begin(), m_models[i].signs.end(), maybe_get_identifier);
  }

  void load() const {
    for (size_t i = 0; i < m_models.size(); i++)
      if ((in_lto_p || m_is_named[i]) &&
          (options().warn || !ends_with(m_models[i].name, checker_model_suffix)))
        parse_and_add(std::string(m_models[i].name), m_models[i].text, true);
  }

private:
  const std::vector<bundled_model> m_models = bundled_models();
  std::vector<bool> m_is_named = std::vector<bool>(m_models.size());
};

} // namespace

void parse_and_add(const std::string &name, std::string_view text, bool bundled) {
  const std::variant<node, syntax_error> parsed = parse_toml(text);
  if (const auto *error = std::get_if<syntax_error>(&parsed))
    fail_at(name, error->line, error->message);
  add_model(name, std::get<node>(parsed), bundled);
}

void load_models() {
  // Users' models come first, so that their entries win.
  for (const std::string &path : options().model_files)
    parse_and_add(path, read_file(path), false);
  static bundled_loader bundled;
  add_callback(PLUGIN_PRE_GENERICIZE, [](void *, void *) { bundled.look_for_signs(); });
  add_callback(PLUGIN_START_UNIT, [](void *, void *) {
    if (in_lto_p)
      bundled.load();
  });
  add_callback(PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) {
    if (!in_lto_p)
      bundled.load();
  });
}

} // namespace rcopt::model
