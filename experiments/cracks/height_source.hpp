// The parameters that say where the noise or the guide comes from: a terrain, a formula or a file.
#pragma once

#include <optional>

#include "experiments/cracks/retouches.hpp"
#include "experiments/terrain/recipe.hpp"
#include "harness/experiment/trial.hpp"
#include "harness/inputs/height_file.hpp"

namespace ochre {

class HeightSource {
 public:
  enum class Role : std::uint8_t { noise, guide };

  /// The parameters' names start with the role's.
  HeightSource(Schema& schema, Role role, const Constants& constants);

  bool is_given(const Trial& trial) const;
  void check(const Trial& trial) const;
  /// In bytes, at the peak of making the heights.
  double memory(const Trial& trial, Size size, int threads) const;

  /// They are made to tile, and a guide that the user drew keeps its place. A guide
  /// runs from 0 to 1. Empty if there is no source, or it is level.
  std::optional<cracks::Surface> heights(const Trial& trial, Size size) const;

 private:
  TerrainRecipe recipe(const Trial& trial, Size size) const;
  /// No larger than `size`.
  std::optional<cracks::Surface> drawn(const Trial& trial, Size size) const;

  Role role_;
  std::string name_;
  const Constants& constants_;
  Parameter<std::string> terrain_;
  Parameter<double> hurst_;
  Parameter<std::int64_t> seed_;
  Parameter<std::string> formula_;
  Parameter<HeightFile> file_;
  Parameter<Retouches> steps_;
};

}  // namespace ochre
