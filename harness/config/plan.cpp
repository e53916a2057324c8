#include "harness/config/plan.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <set>
#include <unordered_set>

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <xxhash.h>

#include "harness/config/range.hpp"

namespace ochre {
namespace {

// Combinations outnumber trials where a swept parameter applies to only some of them.
constexpr double max_combinations = 10.0 * max_trials;

std::uint64_t hash(const std::string& text) { return XXH3_64bits(text.data(), text.size()); }

std::uint64_t hash(std::span<const std::uint64_t> words) {
  return XXH3_64bits(words.data(), words.size_bytes());
}

std::uint64_t hash(const Experiment& experiment) {
  const Outputs& outputs = experiment.schema.outputs;
  return hash(fmt::format("{} {} {} {}", experiment.about.name, experiment.about.version,
                          fmt::join(names_of(outputs.scalars), ","),
                          fmt::join(names_of(outputs.arrays), ",")));
}

std::size_t slot_of(const Schema& schema, const std::string& parameter) {
  const auto found =
      std::find_if(schema.parameters.begin(), schema.parameters.end(),
                   [&](const ParameterInfo& info) { return info.name == parameter; });
  return found - schema.parameters.begin();
}

/// Moves to the next combination, with the last axis fastest. False after the last one.
bool advance(std::vector<std::size_t>& positions, const std::vector<Axis>& axes) {
  for (std::size_t axis = axes.size(); axis-- > 0;) {
    if (++positions[axis] < axes[axis].length) return true;
    positions[axis] = 0;
  }
  return false;
}

}  // namespace

Plan::Plan(Config config) : config_(std::move(config)) {
  const Schema& schema = experiment().schema;
  for (std::size_t slot = 0; slot < schema.parameters.size(); ++slot) {
    const ParameterInfo& info = schema.parameters[slot];
    std::vector<Choice>& choices = config_.choices[slot];
    first_default_.push_back(static_cast<ChoiceId>(choices.size()));
    if (info.default_by.cases.empty()) choices.push_back({info.default_value, config_.origin});
    for (const auto& [when, value] : info.default_by.cases) {
      choices.push_back({info.domain.canonical(value), config_.origin});
    }
  }
  enumerate();
}

void Plan::enumerate() {
  const Schema& schema = experiment().schema;
  const std::size_t parameters = schema.parameters.size();
  double combinations = 1;
  for (const Axis& axis : config_.axes) combinations *= static_cast<double>(axis.length);
  const auto refuse = [&] {
    config_.origin.fail(
        "sweep",
        fmt::format(
            "{:.10g} combinations with {} replicate(s) each are over the limit of {} trials",
            combinations, replicates(), max_trials));
  };
  if (combinations > max_combinations) refuse();

  // Summed into a setting's hash, so that neither order nor an absent parameter has any effect.
  std::vector<std::vector<std::uint64_t>> hashes(parameters);
  std::vector<std::size_t> condition_slots;
  for (std::size_t slot = 0; slot < parameters; ++slot) {
    const ParameterInfo& info = schema.parameters[slot];
    for (const Choice& choice : config_.choices[slot]) {
      hashes[slot].push_back(
          choice.value.is_missing()
              ? 0
              : hash(info.name + '=' + to_toml(choice.value) + to_toml(choice.content)));
    }
    condition_slots.push_back(slot_of(schema, info.only_for.parameter));
  }

  std::vector<ChoiceId> setting;
  const auto value = [&](std::size_t slot) -> const Value& {
    return config_.choices[slot][setting[slot]].value;
  };
  const auto resolve = [&](std::size_t slot) -> ChoiceId {
    const ParameterInfo& info = schema.parameters[slot];
    const std::vector<Value>& users = info.only_for.values;
    if (!users.empty() &&
        std::find(users.begin(), users.end(), value(condition_slots[slot])) == users.end()) {
      return 0;
    }
    if (setting[slot] != 0) return setting[slot];
    const auto& cases = info.default_by.cases;
    const auto chosen = std::find_if(cases.begin(), cases.end(), [&](const auto& entry) {
      return entry.first == value(slot_of(schema, info.default_by.parameter));
    });
    return first_default_[slot] + static_cast<ChoiceId>(chosen - cases.begin());
  };

  const std::uint64_t experiment_hash = hash(experiment());
  std::unordered_set<std::uint64_t> seen;
  std::vector<std::size_t> positions(config_.axes.size());
  do {
    setting = config_.fixed;
    for (std::size_t axis = 0; axis < positions.size(); ++axis) {
      for (const Axis::Track& track : config_.axes[axis].tracks) {
        if (const ChoiceId id = track.choices[positions[axis]]; id != 0)
          setting[track.parameter] = id;
      }
    }
    std::uint64_t setting_hash = experiment_hash;
    for (std::size_t slot = 0; slot < parameters; ++slot) {
      setting[slot] = resolve(slot);
      setting_hash += hashes[slot][setting[slot]];
    }
    if (!seen.insert(setting_hash).second) continue;
    setting_hashes_.push_back(setting_hash);
    settings_.insert(settings_.end(), setting.begin(), setting.end());
    if (size() > max_trials) refuse();
    setting_hashes_.back() += experiment().revision(trial(size() - 1));
  } while (advance(positions, config_.axes));
}

Trial Plan::trial(std::size_t number) const {
  const std::size_t setting = number / replicates();
  Trial trial{{},
              config_.stored,
              setting_hashes_[setting],
              static_cast<std::uint64_t>(config_.seed),
              number % replicates()};
  trial.values.reserve(config_.choices.size());
  trial.labels.reserve(config_.choices.size());
  for (std::size_t slot = 0; slot < config_.choices.size(); ++slot) {
    const Choice& chosen = choice(setting, slot);
    trial.values.push_back(chosen.content.is_missing() ? &chosen.value : &chosen.content);
    trial.labels.push_back(&chosen.value);
  }
  return trial;
}

Identity Plan::identity(std::size_t number) const {
  return hash(std::array<std::uint64_t, 3>{setting_hashes_[number / replicates()],
                                           static_cast<std::uint64_t>(config_.seed),
                                           number % replicates()});
}

void Plan::check() const {
  std::atomic<std::size_t> first_refused = settings();
  tbb::parallel_for(std::size_t{0}, settings(), [&](std::size_t setting) {
    try {
      if (setting < first_refused) experiment().check(trial(setting * replicates()));
    } catch (const ParameterError&) {
      std::size_t known = first_refused;
      while (setting < known && !first_refused.compare_exchange_weak(known, setting)) continue;
    }
  });
  if (first_refused == settings()) return;
  try {
    experiment().check(trial(first_refused * replicates()));
  } catch (const ParameterError& error) {
    const std::string where = describe(first_refused);
    choice(first_refused, slot_of(experiment().schema, error.parameter))
        .origin.fail(error.parameter, fmt::format("{}{}", error.what(),
                                                  where.empty() ? "" : " (with " + where + ")"));
  }
}

std::vector<Results> Plan::reduce(const std::function<Record(std::size_t)>& record_of) const {
  const auto results_of = [&](std::size_t number) -> std::optional<Results> {
    Record record = record_of(number);
    if (!record.ok) return std::nullopt;
    return std::move(record.results);
  };
  return experiment().reduce(
      {size(), [&](std::size_t number) { return trial(number); }, results_of});
}

std::string Plan::describe(std::size_t setting) const {
  std::vector<std::string> parts;
  for (const Axis& axis : config_.axes) {
    for (const Axis::Track& track : axis.tracks) {
      if (const Value& value = choice(setting, track.parameter).value; !value.is_missing()) {
        parts.push_back(fmt::format(
            "{} = {:.60}", experiment().schema.parameters[track.parameter].name, to_toml(value)));
      }
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<const ParameterInfo*> Plan::unused_parameters() const {
  std::vector<const ParameterInfo*> unused;
  for (std::size_t slot = 0; slot < first_default_.size(); ++slot) {
    bool is_needless = first_default_[slot] > 1;
    for (std::size_t setting = 0; is_needless && setting < settings(); ++setting) {
      is_needless = choice(setting, slot).value.is_missing();
    }
    if (is_needless) unused.push_back(&experiment().schema.parameters[slot]);
  }
  return unused;
}

std::string Plan::resolved_config() const {
  const Schema& schema = experiment().schema;
  Value::List kept;
  for (std::size_t slot = 0; slot < schema.outputs.arrays.size(); ++slot) {
    const ArrayInfo& array = schema.outputs.arrays[slot];
    if (array.is_large && config_.stored[slot]) kept.emplace_back(array.name);
  }
  std::string text = fmt::format("experiment = {}\n", to_toml(experiment().about.name));
  if (!config_.question.empty()) text += fmt::format("question = {}\n", to_toml(config_.question));
  if (!config_.metric.empty()) text += fmt::format("metric = {}\n", to_toml(config_.metric));
  text += fmt::format("seed = {}\nreplicates = {}\nkeep = {}\n\n[params]\n", config_.seed,
                      replicates(), to_toml(kept));

  const std::size_t parameters = schema.parameters.size();
  for (std::size_t slot = 0; slot < parameters; ++slot) {
    std::set<ChoiceId> unswept;
    for (std::size_t at = slot; at < settings_.size(); at += parameters) {
      const ChoiceId id = settings_[at];
      if (id >= first_default_[slot] || (id != 0 && id == config_.fixed[slot])) unswept.insert(id);
    }
    // A default that varies with another parameter has no one value to write.
    if (unswept.size() == 1) {
      text += fmt::format("{} = {}\n", schema.parameters[slot].name,
                          to_toml(config_.choices[slot][*unswept.begin()].value));
    }
  }
  return config_.sweep_toml.empty() ? text : text + "\n[sweep]\n" + config_.sweep_toml;
}

}  // namespace ochre
