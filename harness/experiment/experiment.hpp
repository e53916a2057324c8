// The interface between an experiment and the harness that sweeps, runs and stores it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "harness/experiment/declarations.hpp"
#include "harness/experiment/trial.hpp"

namespace ochre {

/// Upper estimates for one trial. Sizes are in bytes.
struct Cost {
  double memory = 0;
  double stored = 0;
  /// How many threads the trial keeps busy by itself. Running more such trials would only take
  /// memory.
  double threads = 1;
  /// The part of `memory` that its setting leaves in a SharedWork.
  double shared = 0;
  /// What its setting adds to the summary, all of which is in memory at once and then stored.
  double summary = 0;
};

/// Every trial of a study, in sweep order. Results are read on demand, as they may not fit in
/// memory.
struct Ensemble {
  std::size_t size;
  std::function<Trial(std::size_t)> trial;
  std::function<std::optional<Results>(std::size_t)> results;  ///< Empty for a failed trial.
};

struct NamedTrial {
  std::string name;
  Trial trial;
  /// Where its `exported_heights` will be: a name in the same folder, that needs no escapes.
  std::string heights_file{};
};

/// All member functions may be called from many threads at once.
class Experiment {
 public:
  struct About {
    std::string name;
    std::string purpose;
    /// Raise it when the same parameters come to give other results.
    int version;
    /// How far `verify` lets reals differ, for results whose last bits depend on the CPU. It is
    /// relative to a field's largest magnitude, a series element's own, or a scalar's but at
    /// least 1.
    double tolerance = 0;
  };

  explicit Experiment(About description) : about(std::move(description)) {}
  Experiment(const Experiment&) = delete;
  Experiment& operator=(const Experiment&) = delete;
  virtual ~Experiment() = default;

  /// Raise it instead of the version when only some settings come to give other results, so that
  /// files of the rest can still be resumed and verified. It must not refuse anything.
  virtual int revision(const Trial& /*trial*/) const { return 0; }

  /// Whether it takes `--device cuda`.
  virtual bool can_use_gpu() const { return false; }

  /// Called before `check`, so it must not refuse anything.
  virtual Cost cost(const Trial& /*trial*/, int /*threads*/) const { return {}; }

  /// Throws ParameterError for values that cannot go together. Called once for each setting before
  /// any trial runs, so it should be quick.
  virtual void check(const Trial& /*trial*/) const {}

  /// Sets every field that the trial keeps. A scalar left unset is missing, and a series empty. An
  /// exception fails this trial alone.
  virtual void run(const Trial& trial, Results& results) const = 0;

  /// How many trials like this one `run_batch` would like at once.
  virtual std::size_t batch_size(const Trial& /*trial*/) const { return 1; }

  /// Must give what `run` gives for each. If it throws, the trials are run again singly.
  virtual void run_batch(std::span<const Trial> trials, std::span<Results> results) const {
    for (std::size_t i = 0; i < trials.size(); ++i) run(trials[i], results[i]);
  }

  /// Rows of the outputs in `schema.summary`. Called when all of a study's trials are in one place.
  virtual std::vector<Results> reduce(const Ensemble& /*ensemble*/) const { return {}; }

  /// File extensions, such as ".ifs", in which `exported` can describe trials for other programs.
  virtual std::vector<std::string> export_formats() const { return {}; }
  virtual std::string exported(const std::string& /*format*/,
                               std::span<const NamedTrial> /*trials*/) const {
    return "";
  }
  /// A surface that such a description refers to, which is written beside it as a 16-bit PNG.
  virtual std::optional<Array> exported_heights(const Trial& /*trial*/) const { return {}; }

  const About about;
  Schema schema;
};

using Experiments = std::vector<std::unique_ptr<const Experiment>>;

/// Throws InputError, with a suggestion, if there is none of that name.
const Experiment& find_experiment(const Experiments& experiments, const Value& name);

}  // namespace ochre
