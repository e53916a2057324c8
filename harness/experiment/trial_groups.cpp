#include "harness/experiment/trial_groups.hpp"

#include <map>

namespace ochre {
namespace {

std::vector<std::size_t> varying_slots(const Schema& schema, const Ensemble& ensemble) {
  std::vector<bool> varies(schema.parameters.size());
  std::vector<const Value*> first(schema.parameters.size());
  for (std::size_t number = 0; number < ensemble.size; ++number) {
    const Trial trial = ensemble.trial(number);
    for (std::size_t slot = 0; slot < varies.size(); ++slot) {
      if (trial.labels[slot]->is_missing() || varies[slot]) continue;
      if (first[slot] == nullptr) first[slot] = trial.labels[slot];
      varies[slot] = first[slot] != trial.labels[slot] && *first[slot] != *trial.labels[slot];
    }
  }
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < varies.size(); ++slot) {
    if (varies[slot]) slots.push_back(slot);
  }
  return slots;
}

}  // namespace

std::vector<TrialGroup> group_trials(const Schema& schema, const Ensemble& ensemble,
                                     std::optional<std::size_t> pooled) {
  std::vector<std::size_t> slots = varying_slots(schema, ensemble);
  if (pooled && std::erase(slots, *pooled) == 0) return {};

  std::vector<TrialGroup> groups;
  std::map<std::string, std::size_t> by_label;
  for (std::size_t number = 0; number < ensemble.size; ++number) {
    const Trial trial = ensemble.trial(number);
    std::string label;
    for (const std::size_t slot : slots) {
      if (const std::string text = to_text(*trial.labels[slot]); !text.empty())
        label += (label.empty() ? "" : ", ") + schema.parameters[slot].name + " = " + text;
    }
    const auto [entry, is_new] = by_label.try_emplace(label, groups.size());
    if (is_new) groups.push_back({std::move(label), {}});
    groups[entry->second].trials.push_back(number);
  }
  return groups;
}

}  // namespace ochre
