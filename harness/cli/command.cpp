#include "harness/cli/command.hpp"

#include "harness/config/document.hpp"

namespace ochre {

std::vector<std::string> Invocation::all(const std::string& option) const {
  return has(option) ? options.at(option) : std::vector<std::string>{};
}

std::optional<std::string> Invocation::text(const std::string& option) const {
  if (!has(option)) return std::nullopt;
  return options.at(option).front();
}

std::string Invocation::required(const std::string& option) const {
  if (!has(option)) throw InputError("the option --" + option + " is required");
  return options.at(option).front();
}

Value Invocation::checked(const std::string& option, const Domain& domain) const {
  return parse_option("--" + option, required(option)).read(domain.canonical);
}

}  // namespace ochre
