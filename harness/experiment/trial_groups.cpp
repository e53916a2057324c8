#include "harness/experiment/trial_groups.hpp"

#include <map>

#include "harness/experiment/short_text.hpp"

namespace ochre {
namespace {

const ParameterInfo& info_at(const Schema& schema, const Trial& trial, std::size_t slot) {
  const std::size_t own = schema.parameters.size();
  return slot < own ? schema.parameters[slot] : trial.declared[slot - own];
}

std::vector<std::size_t> varying_slots(const Schema& schema, const Ensemble& ensemble) {
  if (ensemble.size == 0) return {};
  std::vector<bool> varies(ensemble.trial(0).labels.size());
  std::vector<const Value*> first(varies.size());
  for (std::size_t number = 0; number < ensemble.size; ++number) {
    const Trial trial = ensemble.trial(number);
    for (std::size_t slot = 0; slot < varies.size(); ++slot) {
      const Value* label = trial.labels[slot];
      const bool is_conditional = !info_at(schema, trial, slot).only_for.values.empty();
      if (varies[slot] || (label->is_missing() && is_conditional)) continue;
      if (first[slot] == nullptr) first[slot] = label;
      varies[slot] = first[slot] != label && *first[slot] != *label;
    }
  }
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < varies.size(); ++slot) {
    if (varies[slot]) slots.push_back(slot);
  }
  return slots;
}

/// Spells one parameter's values, and numbers long text as the parameter's column does.
class Speller {
 public:
  const std::string& operator()(const Value* value) {
    const auto [entry, is_new] = spellings_.try_emplace(value);
    if (!is_new) return entry->second;
    const std::string text = to_text(*value);
    const std::size_t number = numbers_.try_emplace(text, numbers_.size() + 1).first->second;
    entry->second = value->is<std::string>() && needs_number(text) ? numbered(text, number) : text;
    return entry->second;
  }

 private:
  std::map<const Value*, std::string> spellings_;
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace

std::vector<TrialGroup> group_trials(const Schema& schema, const Ensemble& ensemble,
                                     std::optional<std::size_t> pooled) {
  std::vector<std::size_t> slots = varying_slots(schema, ensemble);
  if (pooled && std::erase(slots, *pooled) == 0) return {};

  std::vector<TrialGroup> groups;
  std::map<std::string, std::size_t> by_label;
  std::map<std::size_t, Speller> spellers;
  for (std::size_t number = 0; number < ensemble.size; ++number) {
    const Trial trial = ensemble.trial(number);
    std::string label;
    for (const std::size_t slot : slots) {
      if (const std::string& text = spellers[slot](trial.labels[slot]); !text.empty())
        label += (label.empty() ? "" : ", ") + info_at(schema, trial, slot).name + " = " + text;
    }
    const auto [entry, is_new] = by_label.try_emplace(label, groups.size());
    if (is_new) groups.push_back({std::move(label), {}});
    groups[entry->second].trials.push_back(number);
  }
  return groups;
}

}  // namespace ochre
