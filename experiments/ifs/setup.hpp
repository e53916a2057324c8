// The parameters that all IFS experiments share, and the orbit and references that they describe.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/prediction/self_similar.hpp"
#include "experiments/ifs/kinds.hpp"
#include "experiments/ifs/system_kind.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/experiment/shared_work.hpp"
#include "kernels/ifs/orbit.hpp"

namespace ochre {

inline constexpr std::int64_t most_iterations = 1'000'000'000'000'000;

/// What a trial's parameters come to.
struct IfsSetup {
  ifs::System system;
  std::vector<double> probabilities;  ///< For every map, also those that are never picked.
  ifs::Dynamics dynamics;
  bool is_bounded;
  Grid grid;

  /// For work that depends on the attractor and the grid, but not on how often each map is picked.
  WorkKey shape_key() const;
};

/// An experiment on the chaos game. It exports its trials' systems as .ifs and .flame files.
class IfsExperiment : public Experiment {
 public:
  explicit IfsExperiment(About description);

  bool can_use_gpu() const final { return true; }
  void check(const Trial& trial) const final;
  std::vector<std::string> export_formats() const override { return {".ifs", ".flame"}; }
  std::string exported(const std::string& format,
                       std::span<const NamedTrial> trials) const override;

 protected:
  /// As `check`. The setup has uniform probabilities in place of optimized ones.
  virtual void check_with(const Trial& trial, const IfsSetup& setup) const = 0;
  /// What `optimized` probabilities are for.
  virtual analysis::Aim aim(const Trial& trial) const = 0;

  /// Also notes the probabilities and the window in the results.
  std::shared_ptr<const IfsSetup> prepare(const Trial& trial, Results& results) const;

  ifs::Orbit orbit(const Trial& trial, const IfsSetup& setup) const;
  std::shared_ptr<const ifs::Support> support(const IfsSetup& setup) const;
  std::shared_ptr<const std::optional<analysis::SelfSimilar>> theory(const Trial& trial,
                                                                     const IfsSetup& setup) const;

  const Parameter<SystemChoice> system;
  const Parameter<std::int64_t> system_seed;
  const Parameter<std::int64_t> maps;
  const Parameter<ifs::Range> contraction_range;
  const Parameter<ifs::Range> angle_range;
  const Parameter<ifs::Range> translation_range;
  const Parameter<ifs::Range> weight_range;
  const Parameter<double> yaw;
  const Parameter<double> pitch;
  const Parameter<ProbabilityRule> probabilities;
  const Parameter<double> probability_floor;
  const Parameter<Generator::Kind> generator;
  const Parameter<std::int64_t> period;
  const Parameter<std::int64_t> order;
  const Parameter<Size> size;
  const Parameter<std::variant<std::string, Window>> window;

 private:
  /// Quick: it has uniform probabilities in place of optimized ones. Throws ParameterError for a
  /// system that cannot be run.
  std::shared_ptr<const IfsSetup> outline(const Trial& trial) const;
  ifs::System chosen_system(const Trial& trial) const;
  IfsSetup compute_outline(const Trial& trial) const;
  Window chosen_window(const Trial& trial, const ifs::System& chosen,
                       const std::optional<Window>& fitted) const;
  void check_fit(const Trial& trial, const IfsSetup& setup) const;

  const Series weights_;
  const Series extent_;
  SharedWork<IfsSetup> outlines_;
  SharedWork<IfsSetup> optimized_;
  SharedWork<std::optional<Window>> fitted_windows_;
  SharedWork<ifs::Support> supports_;
  SharedWork<std::optional<analysis::SelfSimilar>> theories_;
};

}  // namespace ochre
