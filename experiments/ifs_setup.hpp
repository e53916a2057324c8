// The parameters that all IFS experiments share, and the orbit that they describe.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "harness/experiment/experiment.hpp"
#include "harness/experiment/shared_work.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/similarity.hpp"

namespace ochre {

inline constexpr std::int64_t most_iterations = 1'000'000'000'000'000;

/// What a trial's parameters come to.
struct IfsSetup {
  std::vector<double> probabilities;  ///< For every map, also those that are never picked.
  ifs::Dynamics dynamics;
  bool is_bounded;
  Grid grid;
};

class IfsParameters {
 public:
  explicit IfsParameters(Schema& schema);

  /// Throws ParameterError for a system that cannot be run.
  std::shared_ptr<const IfsSetup> setup(const Trial& trial) const;

  /// The trial's orbit. Also notes the probabilities and the window in its results.
  ifs::Orbit orbit(const Trial& trial, Results& results) const;

  const Parameter<std::variant<std::string, ifs::System>> system;
  const Parameter<std::int64_t> system_seed;
  const Parameter<std::int64_t> maps;
  const Parameter<ifs::Range> contraction_range;
  const Parameter<ifs::Range> angle_range;
  const Parameter<ifs::Range> translation_range;
  const Parameter<ifs::Range> weight_range;
  const Parameter<std::variant<std::string, std::vector<double>>> probabilities;
  const Parameter<double> probability_floor;
  const Parameter<Size> size;
  const Parameter<std::optional<Window>> window;

 private:
  ifs::System chosen_system(const Trial& trial) const;
  std::vector<double> chosen_probabilities(const Trial& trial, const ifs::System& chosen) const;
  IfsSetup compute_setup(const Trial& trial) const;

  const Series weights_;
  const Series extent_;
  SharedWork<IfsSetup> setups_;
  SharedWork<Window> fitted_windows_;
};

}  // namespace ochre
