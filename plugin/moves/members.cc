// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/members.h"

#include "analysis/callees.h"
#include "cow/storage.h"
#include "support/names.h"
#include "support/text.h"

namespace rcopt::moves {
namespace {

// "List<int>" for "List<int>::append<long>".
std::string scope_of(const function_names &names, const std::string &class_name) {
  const std::string &name = names.templated;
  size_t end = name.find(class_name) + class_name.size();
  for (int depth = 0; end < name.size() && (depth > 0 || name[end] == '<'); end++)
    depth += (name[end] == '<') - (name[end] == '>');
  return name.substr(0, end);
}

std::string first_template_argument(const std::string &scope) {
  const size_t open = scope.find('<');
  return open == std::string::npos
             ? ""
             : split_list(std::string_view(scope).substr(open + 1, scope.size() - open - 2))
                   .front();
}

member_call::kind classify(const gcall *call, const std::string &scope) {
  using kind = member_call::kind;
  tree callee = gimple_call_fndecl(call);
  const function_names &names = names_of(callee);
  const auto takes = [&](const char *suffix) {
    return names.parameters == std::vector<std::string>{scope + suffix};
  };
  if (DECL_CXX_CONSTRUCTOR_P(callee))
    return takes(" const&") ? kind::copy_constructor : kind::other_constructor;
  if (DECL_CXX_DESTRUCTOR_P(callee))
    return kind::destructor;
  if (ends_with(names.plain, "::operator=") && (takes(" const&") || takes("&&")))
    return takes("&&") ? kind::move_assignment : kind::copy_assignment;
  return takes_pointer_to_const(call, 0) ? kind::reader : kind::writer;
}

} // namespace

std::optional<member_call> as_member_call(const gimple *stmt, const model::cow_family &family) {
  const auto *call = dyn_cast<const gcall *>(stmt);
  tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
  if (!callee || TREE_CODE(TREE_TYPE(callee)) != METHOD_TYPE)
    return std::nullopt;
  const std::string class_name = cow::class_of(callee);
  // The program may have a class of its own with the same name.
  if (!family.classes.count(class_name) ||
      !cow::is_container_class(class_name, TYPE_METHOD_BASETYPE(TREE_TYPE(callee))))
    return std::nullopt;
  const std::string scope = scope_of(names_of(callee), class_name);
  return member_call{classify(call, scope), first_template_argument(scope)};
}

tree root_of_address(tree address) {
  while (true) {
    if (TREE_CODE(address) == ADDR_EXPR || TREE_CODE(address) == COMPONENT_REF ||
        TREE_CODE(address) == MEM_REF) {
      address = TREE_OPERAND(address, 0);
      continue;
    }
    gimple *step = TREE_CODE(address) == SSA_NAME ? SSA_NAME_DEF_STMT(address) : nullptr;
    if (!step || !gimple_assign_single_p(step) || gimple_assign_load_p(step))
      return address;
    address = gimple_assign_rhs1(step);
  }
}

} // namespace rcopt::moves
