// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/options.h"

#include "support/text.h"

namespace rcopt {

const char options_help[] =
    "Options of rcopt, each as -fplugin-arg-rcopt-OPTION:\n"
    "  model=FILE      read another model; may be repeated\n"
    "  disable=LIST    turn off passes, from cow, pairs and unbox\n"
    "  warn            warn of leaks, over-releases and uses after release\n"
    "  verify          assert at run time what each change relies on\n"
    "  bisect=N        make only the first N changes of a file, and list them\n"
    "  relaxed-counts  promise that the program tells only one reference from several\n"
    "  list-matches    print what each name in your models matches in the file\n"
    "  help            print this\n";

namespace {

option_set current;

[[noreturn]] void refuse(const std::string &message) {
  fatal_error(UNKNOWN_LOCATION, "rcopt: %s", message.c_str());
}

void disable_passes(const std::string &list) {
  const std::map<std::string, bool *> passes = {
      {"cow", &current.cow}, {"pairs", &current.pairs}, {"unbox", &current.unbox}};
  for (const std::string &name : split_list(list)) {
    const auto pass = passes.find(name);
    if (pass == passes.end())
      refuse(format("unknown pass '%s' in 'disable='; the passes are cow, pairs and unbox",
                    name.c_str()));
    *pass->second = false;
  }
}

void set_bisect_limit(const std::string &number) {
  if (number.find_first_not_of("0123456789") != std::string::npos)
    refuse(format("'bisect=' needs a whole number, not '%s'", number.c_str()));
  current.bisect = strtoul(number.c_str(), nullptr, 10);
}

struct option {
  const char *name;
  bool takes_value;
  void (*apply)(const std::string &value);
};

const option known_options[] = {
    {"model", true, [](const std::string &file) { current.model_files.push_back(file); }},
    {"disable", true, disable_passes},
    {"bisect", true, set_bisect_limit},
    {"warn", false, [](const std::string &) { current.warn = true; }},
    {"verify", false, [](const std::string &) { current.verify = true; }},
    {"relaxed-counts", false, [](const std::string &) { current.relaxed_counts = true; }},
    {"list-matches", false, [](const std::string &) { current.list_matches = true; }},
    {"help", false, [](const std::string &) { fputs(options_help, stderr); }},
};

const option &find_option(const char *key) {
  const std::string name = key;
  std::vector<std::string> names;
  for (const option &candidate : known_options) {
    if (name == candidate.name)
      return candidate;
    names.emplace_back(candidate.name);
  }
  refuse(format("unknown option '-fplugin-arg-rcopt-%s'%s", name.c_str(),
                spelling_hint(name, names).c_str()));
}

} // namespace

const option_set &options() {
  return current;
}

void parse_options(const plugin_name_args &plugin) {
  current = {};
  for (int i = 0; i < plugin.argc; i++) {
    const option &given = find_option(plugin.argv[i].key);
    const char *value = plugin.argv[i].value;
    if (given.takes_value && !(value && *value))
      refuse(format("option '%s' needs a value", given.name));
    if (!given.takes_value && value)
      refuse(format("option '%s' takes no value", given.name));
    given.apply(value ? value : "");
  }
}

} // namespace rcopt
