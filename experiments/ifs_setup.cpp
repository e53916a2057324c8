#include "experiments/ifs_setup.hpp"

#include <array>

#include <fmt/core.h>

#include "experiments/ifs_kinds.hpp"
#include "kernels/ifs/bounds.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/default_window.hpp"
#include "kernels/ifs/probabilities.hpp"

namespace ochre {
namespace {

constexpr ifs::RandomRanges usual;

ParameterInfo for_random(std::string name, std::string meaning, Value default_value,
                         std::string unit = "") {
  return {.name = std::move(name),
          .meaning = std::move(meaning),
          .unit = std::move(unit),
          .default_value = std::move(default_value),
          .only_for = {"system", {"random"}}};
}

Value ends(ifs::Range range) { return list_of({range.low, range.high}); }

}  // namespace

IfsParameters::IfsParameters(Schema& schema)
    : system(schema,
             {.name = "system",
              .meaning = "the affine maps x' = ax + by + e, y' = cx + dy + f, and their weights p",
              .default_value = "fern"},
             ifs_system()),
      system_seed(schema,
                  {.name = "system_seed",
                   .meaning = "the Mersenne Twister seed that identifies the system",
                   .default_value = 1,
                   .only_for = {"system", {"random"}},
                   .is_sample = true},
                  whole_number(0, 0xffffffff)),
      maps(schema, for_random("maps", "how many maps to draw", 4), whole_number(1, most_maps)),
      contraction_range(schema,
                        for_random("contraction_range", "where each map's ratio is drawn from",
                                   ends(usual.contraction)),
                        range_within(0, 10)),
      angle_range(schema,
                  for_random("angle_range", "where each map's rotation is drawn from",
                             ends(usual.angle), "degrees"),
                  range_within(-360, 360)),
      translation_range(
          schema,
          for_random("translation_range", "where each map's x and y shifts are drawn from",
                     ends(usual.translation)),
          range_within(-1e9, 1e9)),
      weight_range(
          schema,
          for_random("weight_range", "where each map's weight is drawn from", ends(usual.weight)),
          range_within(0, 1e9)),
      probabilities(schema,
                    {.name = "probabilities",
                     .meaning = "how often each map is picked; given means the system's own "
                                "weights, or determinant if it has none",
                     .default_value = "given"},
                    ifs_probabilities()),
      probability_floor(schema,
                        {.name = "probability_floor",
                         .meaning = "the least probability of a singular or very thin map",
                         .default_value = ifs::usual_floor,
                         .only_for = {"probabilities", {"determinant", "natural"}}},
                        real_number(1e-15, 0.5)),
      size(schema, {.name = "size", .meaning = "the grid", .unit = "pixels", .default_value = 512},
           grid_size()),
      window(schema,
             {.name = "window",
              .meaning =
                  "the part of the plane on the grid; auto fits the attractor, with square pixels",
              .default_value = "auto"},
             grid_window()),
      weights_(schema.outputs,
               {.name = "weights", .meaning = "the probabilities used", .axes = {"map"}}),
      extent_(schema.outputs, {.name = "extent",
                               .meaning = "the window used: xmin, xmax, ymin, ymax",
                               .axes = {"edge"}}) {}

ifs::System IfsParameters::chosen_system(const Trial& trial) const {
  if (trial.has(system_seed)) {
    return ifs::random_system(static_cast<std::uint32_t>(trial[system_seed]),
                              static_cast<int>(trial[maps]),
                              {trial[contraction_range], trial[angle_range],
                               trial[translation_range], trial[weight_range]});
  }
  const auto choice = trial[system];
  const auto* name = std::get_if<std::string>(&choice);
  return name != nullptr ? ifs::built_in(*name) : std::get<ifs::System>(choice);
}

std::vector<double> IfsParameters::chosen_probabilities(const Trial& trial,
                                                        const ifs::System& chosen) const {
  const auto choice = trial[probabilities];
  if (const auto* weights = std::get_if<std::vector<double>>(&choice)) {
    if (weights->size() != chosen.maps.size()) {
      throw std::invalid_argument(fmt::format("there are {} weights, but the system has {} maps",
                                              weights->size(), chosen.maps.size()));
    }
    return ifs::normalized(*weights);
  }
  const auto& rule = std::get<std::string>(choice);
  if (rule == "uniform") return ifs::uniform_probabilities(chosen.maps);
  if (rule == "natural") return ifs::natural_probabilities(chosen.maps, trial[probability_floor]);
  if (rule == "determinant")
    return ifs::determinant_probabilities(chosen.maps, trial[probability_floor]);
  return chosen.weights.empty() ? ifs::determinant_probabilities(chosen.maps, ifs::usual_floor)
                                : ifs::normalized(chosen.weights);
}

IfsSetup IfsParameters::compute_setup(const Trial& trial) const {
  const ifs::System chosen = chosen_system(trial);
  std::vector<double> shares =
      blaming(probabilities, [&] { return chosen_probabilities(trial, chosen); });
  ifs::Dynamics dynamics = blaming(system, [&] { return ifs::Dynamics(chosen.maps, shares); });
  const std::optional<ifs::Contraction> contraction = ifs::prove_contraction(dynamics.maps());

  Grid grid{blaming(size, [&] { return ifs::CellLayout(trial[size]).size; }), {}};
  blaming(window, [&] {
    if (const std::optional<Window> given = trial[window]) {
      grid.window = *given;
    } else if (contraction) {
      grid.window = *fitted_windows_.get(WorkKey(dynamics.maps(), grid.size), sizeof(Window), [&] {
        return ifs::default_window(dynamics.maps(), *contraction, grid.size);
      });
    } else {
      throw std::invalid_argument(
          "found no bound on this system, whose maps contract only on average or very slowly; give "
          "a window");
    }
    return ifs::PixelSystem(dynamics.maps(), grid);
  });
  return {std::move(shares), std::move(dynamics), contraction.has_value(), grid};
}

std::shared_ptr<const IfsSetup> IfsParameters::setup(const Trial& trial) const {
  const std::size_t bytes = 100 * (trial.has(maps) ? trial[maps] : 1);
  return setups_.get(WorkKey(trial.setting), bytes, [&] { return compute_setup(trial); });
}

ifs::Orbit IfsParameters::orbit(const Trial& trial, Results& results) const {
  const std::shared_ptr<const IfsSetup> chosen = setup(trial);
  const auto [xmin, xmax, ymin, ymax] = chosen->grid.window;
  results.set(weights_, chosen->probabilities);
  results.set(extent_, std::array{xmin, xmax, ymin, ymax});
  return {chosen->dynamics, chosen->grid,
          trial.stream("orbit", trial.has(system_seed) ? trial[system_seed] + 1 : 0)};
}

}  // namespace ochre
