// SPDX-License-Identifier: GPL-3.0-or-later
#include "unbox/failure.h"

#include "analysis/markers.h"
#include "unbox/handlers.h"
#include "unbox/operations.h"

namespace rcopt::unbox {

failure_route failure_router::route(gimple *place, unsigned web, const std::vector<tree> &names) {
  const model::on_exhaustion failure = m_webs.webs()[web].sites[0]->failure();
  if (failure == model::on_exhaustion::aborts || names.empty())
    return {way::onward};
  const auto [entry, is_new] = m_routes.try_emplace({place, SSA_NAME_VERSION(names[0])});
  if (is_new)
    entry->second = failure == model::on_exhaustion::throws ? exception_route(place, web, names)
                                                            : null_route(place, web, names);
  return entry->second;
}

bool failure_router::concerns_only_boxes(gimple *stmt) const {
  if (!has_effect(stmt) || m_webs.site_at(stmt) || is_fence(stmt))
    return true;
  if (const std::optional<marker> operation = as_marker(stmt))
    return m_webs.web_of(operation->value).has_value();
  if (auto *call = dyn_cast<gcall *>(stmt))
    return family_at(call) || (is_release(call) && m_webs.web_of(gimple_call_arg(call, 0)));
  tree base = is_gimple_assign(stmt) ? get_base_address(gimple_assign_lhs(stmt)) : NULL_TREE;
  return base && TREE_CODE(base) == MEM_REF && m_webs.web_of(TREE_OPERAND(base, 0));
}

} // namespace rcopt::unbox
