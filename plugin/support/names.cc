// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/names.h"

#include "support/text.h"

// From libiberty's demangle.h, which is not installed with the plugin headers.
extern "C" char *cplus_demangle_v3(const char *mangled, int flags);

namespace rcopt {
namespace {

constexpr int demangle_name_only = 0;
constexpr int demangle_parameters = 1 << 0;
constexpr int demangle_no_result = 1 << 6;

std::optional<std::string> demangle(std::string_view symbol, int flags) {
  char *buffer = cplus_demangle_v3(std::string(symbol).c_str(), flags);
  if (!buffer)
    return std::nullopt;
  std::string text = buffer;
  free(buffer);
  return text;
}

// Erases each part of TEXT from an OPEN to the next CLOSE.
void erase_between(std::string &text, std::string_view open, std::string_view close) {
  for (size_t at = text.find(open); at != std::string::npos; at = text.find(open, at))
    text.erase(at, text.find(close, at) + close.size() - at);
}

// The list between the last pair of parentheses in SIGNATURE.
std::vector<std::string> parameters_in(std::string_view signature) {
  const size_t close = signature.rfind(')');
  if (close == std::string_view::npos)
    return {};
  size_t open = close;
  for (int depth = 1; depth > 0 && open > 0;) {
    open--;
    depth += (signature[open] == ')') - (signature[open] == '(');
  }
  return split_list(signature.substr(open + 1, close - open - 1));
}

function_names compute_names(tree fndecl) {
  const std::string_view symbol = symbol_of(fndecl);
  std::optional<std::string> name = demangle(symbol, demangle_name_only);
  if (!name)
    return {std::string(symbol), std::string(symbol), std::nullopt};
  erase_between(*name, "[abi:", "]");
  erase_between(*name, "(anonymous namespace)", "::");
  const auto signature = demangle(symbol, demangle_parameters | demangle_no_result);
  return {without_template_arguments(*name), *name, parameters_in(signature.value_or(""))};
}

} // namespace

std::string_view symbol_of(tree fndecl) {
  std::string_view symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(fndecl));
  if (starts_with(symbol, "*"))
    symbol.remove_prefix(1);
  return symbol.substr(0, symbol.find('.'));
}

const function_names &names_of(tree fndecl) {
  static std::unordered_map<unsigned, function_names> cache;
  auto [entry, is_new] = cache.try_emplace(DECL_UID(fndecl));
  if (is_new)
    entry->second = compute_names(fndecl);
  return entry->second;
}

std::string without_template_arguments(std::string_view name) {
  std::string plain;
  int depth = 0;
  for (size_t i = 0; i < name.size(); i++) {
    if (depth == 0 && ends_with(plain, "operator") && strchr("<>-", name[i])) {
      const size_t end = std::min(name.find_first_not_of("<>=-", i), name.size());
      plain += name.substr(i, end - i);
      i = end - 1;
    } else if (name[i] == '<')
      depth++;
    else if (name[i] == '>' && depth > 0)
      depth--;
    else if (depth == 0)
      plain += name[i];
  }
  if (ends_with(plain, " "))
    plain.pop_back();
  return plain;
}

std::string record_name(tree type) {
  for (tree variant : {TYPE_MAIN_VARIANT(type), type}) {
    tree name = TYPE_IDENTIFIER(variant);
    if (name && !IDENTIFIER_ANON_P(name))
      return without_template_arguments(IDENTIFIER_POINTER(name));
  }
  return {};
}

std::string qualified_record_name(tree type) {
  std::string name = record_name(type);
  tree scope = TYPE_CONTEXT(TYPE_MAIN_VARIANT(type));
  if (scope && TYPE_P(scope))
    return qualified_record_name(scope) + "::" + name;
  for (; scope && TREE_CODE(scope) == NAMESPACE_DECL; scope = DECL_CONTEXT(scope))
    if (DECL_NAME(scope) && !id_equal(DECL_NAME(scope), "::"))
      name.insert(0, std::string(IDENTIFIER_POINTER(DECL_NAME(scope))) + "::");
  return name;
}

std::string describe(tree expression) {
  if (TREE_CODE(expression) == FUNCTION_DECL)
    return names_of(expression).plain;
  if (TREE_CODE(expression) == SSA_NAME && SSA_NAME_IDENTIFIER(expression))
    return IDENTIFIER_POINTER(SSA_NAME_IDENTIFIER(expression));
  char *buffer = print_generic_expr_to_str(expression);
  std::string text = buffer;
  free(buffer);
  return text;
}

std::string describe_callee(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return callee ? describe(callee) + "()" : "an indirect call";
}

} // namespace rcopt
