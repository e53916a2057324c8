#include "harness/formula/scope.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace ochre::formula {

std::optional<Meaning> Scope::value(std::string_view name, Moment moment, Moment since) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  const auto& history = found->second;
  const auto later =
      std::ranges::lower_bound(history, moment, {}, &std::pair<Moment, Meaning>::first);
  if (later == history.begin() || later[-1].first < since) return std::nullopt;
  return later[-1].second;
}

const Function* Scope::function(std::string_view name, std::size_t arity, Moment moment) const {
  const auto found = functions_.find(name);
  if (found == functions_.end()) return nullptr;
  const auto& history = found->second;
  for (auto each = std::ranges::lower_bound(history, moment, {}, &Function::moment);
       each != history.begin();) {
    if ((--each)->arity == arity) return &*each;
  }
  return nullptr;
}

std::string_view Scope::function_name(std::string_view name, Moment moment) const {
  if (const auto found = builtins().find(name); found != builtins().end()) return found->first;
  const auto found = functions_.find(name);
  return found != functions_.end() && found->second[0].moment < moment ? found->first : "";
}

std::string Scope::arities(std::string_view name, Moment moment) const {
  std::set<std::size_t> counts;
  if (const auto found = builtins().find(name); found != builtins().end()) {
    if (found->second.most == Builtin::any) return fmt::format("{} or more", found->second.fewest);
    counts = {found->second.fewest, found->second.most};
  }
  if (const auto found = functions_.find(name); found != functions_.end()) {
    for (const Function& function : found->second) {
      if (function.moment < moment) counts.insert(function.arity);
    }
  }
  return fmt::format("{}", fmt::join(counts, " or "));
}

std::vector<std::string> Scope::names(Moment moment) const {
  std::set<std::string_view> all;
  for (const auto& [name, builtin] : builtins()) all.insert(name);
  for (const auto& [name, history] : functions_) {
    if (history[0].moment < moment) all.insert(name);
  }
  for (const auto& [name, history] : values_) {
    if (history[0].first < moment) all.insert(name);
  }
  std::erase_if(all, [](std::string_view name) { return name.starts_with('_'); });
  return {all.begin(), all.end()};
}

}  // namespace ochre::formula
