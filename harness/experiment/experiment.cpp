#include "harness/experiment/experiment.hpp"

#include <algorithm>

namespace ochre {

std::string to_text(const ParameterInfo::Condition& condition) {
  std::string text = condition.parameter;
  for (const Value& value : condition.values) {
    text += &value == condition.values.data() ? " = " : " or ";
    text += to_text(value);
  }
  return text;
}

const Experiment& find_experiment(const Experiments& experiments, const Value& name) {
  std::vector<std::string> names;
  for (const auto& experiment : experiments) names.push_back(experiment->about.name);
  const Value known = one_of(names).domain.canonical(name);
  return *experiments[std::find(names.begin(), names.end(), to_text(known)) - names.begin()];
}

}  // namespace ochre
