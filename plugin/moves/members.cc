// SPDX-License-Identifier: GPL-3.0-or-later
#include "moves/members.h"

#include "analysis/callees.h"
#include "cow/storage.h"
#include "support/names.h"
#include "support/text.h"
#include "analysis/address-walker.h"

namespace rcopt::moves {
namespace {

std::string first_template_argument(const std::string &scope) {
  const size_t open = scope.find('<');
  return open == std::string::npos
             ? ""
             : split_list(std::string_view(scope).substr(open + 1, scope.size() - open - 2))
                   .front();
}

bool takes(tree callee, const std::string &only_parameter) {
  return names_of(callee).parameters == std::vector<std::string>{only_parameter};
}

member_call::kind classify(const gcall *call, const std::string &scope) {
  using kind = member_call::kind;
  tree callee = gimple_call_fndecl(call);
  const bool copies = takes(callee, scope + " const&");
  const bool moves = takes(callee, scope + "&&");
  if (DECL_CXX_CONSTRUCTOR_P(callee))
    return copies ? kind::copy_constructor : kind::other_constructor;
  if (DECL_CXX_DESTRUCTOR_P(callee))
    return kind::destructor;
  if (ends_with(names_of(callee).plain, "::operator=") && (copies || moves))
    return moves ? kind::move_assignment : kind::copy_assignment;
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
  const std::string scope = cow::instance_of(callee);
  return member_call{classify(call, scope), first_template_argument(scope),
                     takes(callee, scope + "&&") || takes(callee, scope + "&")};
}

bool is_temporary(tree root, const gimple *user, function *fn) {
  const auto judge = [user](const address_use &use) -> use_verdict {
    tree callee = is_gimple_call(use.stmt) ? gimple_call_fndecl(use.stmt) : NULL_TREE;
    const bool is_receiver =
        callee && use.what == address_use::kind::call_argument && use.argument == 0;
    const bool makes = (is_receiver && DECL_CXX_CONSTRUCTOR_P(callee)) ||
                       use.what == address_use::kind::return_slot ||
                       use.what == address_use::kind::store;
    const bool is_expected = makes
                                 ? gimple_bb(use.stmt)->loop_father == gimple_bb(user)->loop_father
                                 : use.stmt == user || use.what == address_use::kind::end_of_life ||
                                       (is_receiver && DECL_CXX_DESTRUCTOR_P(callee));
    return is_expected ? address_fate::non_escaping : address_fate::unknown;
  };
  return VAR_P(root) && DECL_ARTIFICIAL(root) && !DECL_NAME(root) &&
         address_walker(fn).walk(root, judge).fate == address_fate::non_escaping;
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
