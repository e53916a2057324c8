// The trials that a config asks for, in sweep order with replicates innermost.
//
// A *setting* is one value for each parameter. Settings that differ only in a parameter that does
// not apply to them are the same setting, and appear once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/store/record.hpp"

namespace ochre {

/// A hash of the experiment's name, version and outputs, the setting and its revision, the seed and
/// the replicate.
/// Trials with one identity have the same results, whichever config they come from.
using Identity = std::uint64_t;

class Plan {
 public:
  /// Throws InputError for more than `max_trials`, or a setting that has two alternatives.
  explicit Plan(Config config);

  const Config& config() const { return config_; }
  const Experiment& experiment() const { return *config_.experiment; }
  /// The experiment's, then the config's constants.
  const std::vector<ParameterInfo>& parameters() const { return config_.parameters; }
  std::span<const ParameterInfo> constants() const {
    return std::span(parameters()).subspan(experiment().schema.parameters.size());
  }

  std::size_t size() const { return settings() * replicates(); }
  std::size_t settings() const { return setting_hashes_.size(); }
  std::size_t replicates() const { return static_cast<std::size_t>(config_.replicates); }

  Trial trial(std::size_t number) const;
  Identity identity(std::size_t number) const;
  const Choice& choice(std::size_t setting, std::size_t parameter) const {
    return config_.choices[parameter][settings_[setting * config_.choices.size() + parameter]];
  }

  /// Has the experiment check every setting, and throws InputError for the first that it refuses.
  void check() const;

  /// The experiment's summary rows, given a way to get each finished trial.
  std::vector<Results> reduce(const std::function<Record(std::size_t number)>& record_of) const;

  /// The swept values of a setting, as "size = 64, target = 0.9".
  std::string describe(std::size_t setting) const;
  /// Parameters that the config sets but that apply to none of its trials.
  std::vector<const ParameterInfo*> unused_parameters() const;
  /// A config for the same trials, with defaults and overrides written in.
  std::string resolved_config() const;

 private:
  void enumerate();
  /// The line of the resolved config for a parameter's one value outside the sweep, if it has one.
  std::string unswept_line(std::size_t slot) const;

  Config config_;
  std::vector<ChoiceId> settings_;  // Row by row, with an entry for each parameter.
  std::vector<std::uint64_t> setting_hashes_;
  std::vector<ChoiceId> first_default_;  // By parameter: its choices from here on are defaults.
};

}  // namespace ochre
