#include "experiments/cracks/height_source.hpp"

#include <cmath>

#include "harness/formula/parameters.hpp"
#include "kernels/cracks/folding.hpp"
#include "kernels/cracks/resampling.hpp"
#include "kernels/field/render.hpp"

namespace ochre {
namespace {

using cracks::Surface;

const std::vector<std::string> terrains{"diamond-square", "fourier", "exact",
                                        "midpoint",       "steps",   "none"};

/// From 0 to 1, where floats hold any detail that matters. Empty if the values are all equal.
template <class Real>
std::optional<Surface> normalized(const Raster<Real>& given) {
  const auto [low, high] = std::ranges::minmax(given.values);
  if (low == high) return {};
  Surface unit = Surface::unset(given.size);
  // Halved, so that the range cannot overflow.
  std::ranges::transform(given.values, unit.values.begin(),
                         [from = low / 2.0, to = high / 2.0](Real height) {
                           return static_cast<float>((height / 2.0 - from) / (to - from));
                         });
  return unit;
}

}  // namespace

HeightSource::HeightSource(Schema& schema, Role role, const Constants& constants)
    : role_(role),
      name_(role == Role::noise ? "noise" : "guide"),
      constants_(constants),
      terrain_(schema,
               {.name = name_ + "_terrain",
                .meaning = "the terrain method that makes the " + name_,
                .default_value = role == Role::noise ? "diamond-square" : "none"},
               one_of(terrains)),
      hurst_(schema,
             {.name = name_ + "_hurst",
              .meaning = "its H; lower is rougher",
              .default_value = 0.5,
              .only_for = {terrain_.name, {"diamond-square", "fourier", "exact", "midpoint"}}},
             real_number(0.001, 0.999)),
      seed_(schema,
            {.name = name_ + "_seed",
             .meaning = "picks another terrain, and leaves the cells' seeds as they are",
             .default_value = 0,
             .only_for = {terrain_.name, {terrains.begin(), terrains.end() - 1}},
             .is_sample = true},
            whole_number(0, INT64_MAX)),
      formula_(
          schema,
          {.name = name_ + "_formula",
           .meaning = role == Role::noise
                          ? "the noise as a formula; the shorter side runs from -1 to 1"
                          : "the guide as a formula; for a fence along a shape, if(shape, 1, 0)",
           .instead_of = terrain_.name},
          formula_text()),
      file_(schema,
            {.name = name_ + "_file",
             .meaning = "the " + name_ + " from an image or a table, stretched to the size",
             .instead_of = terrain_.name},
            height_file()),
      steps_(schema,
             {.name = name_ + "_steps",
              .meaning = "what is done to the " + name_ + " first, in order",
              .default_value = Value::List{}},
             retouches()) {}

bool HeightSource::is_given(const Trial& trial) const {
  return trial.has(formula_) || (trial.has(file_) && trial[file_]) ||
         (trial.has(terrain_) && trial[terrain_] != "none");
}

void HeightSource::check(const Trial& trial) const {
  require(!trial.has(formula_) || !trial.has(file_), file_,
          "this takes the place of " + formula_.name + "; keep one of them");
  if (trial.has(formula_)) compile_parameter(trial, formula_, constants_);
}

TerrainRecipe HeightSource::recipe(const Trial& trial, Size size) const {
  return {trial[terrain_], trial[terrain_] == "fourier" ? size : cracks::with_overlap(size),
          trial.has(hurst_) ? trial[hurst_] : 0.5};
}

double HeightSource::memory(const Trial& trial, Size size, int threads) const {
  if (!is_given(trial)) return 0;
  // Thinning lists every high pixel.
  const double copies = (trial[steps_].empty() ? 8 : 24) * static_cast<double>(size.pixels());
  if (trial.has(terrain_)) return copies + recipe(trial, size).memory(threads);
  if (trial.has(formula_)) return copies + field::render_memory(trial[formula_].size(), threads);
  return copies + 8 * static_cast<double>(trial[file_]->size.pixels());
}

std::optional<Surface> HeightSource::drawn(const Trial& trial, Size size) const {
  if (trial.has(file_)) {
    const std::optional<Surface> image = normalized(*trial[file_]);
    if (!image) return {};
    return resampled(
        *image,
        {std::min(image->size.columns, size.columns), std::min(image->size.rows, size.rows)},
        cracks::Edges::hold);
  }
  const field::Rendering made = field::render(compile_parameter(trial, formula_, constants_),
                                              {size, field::usual_window(size)});
  const Surface& values = made.values.value();
  require(std::ranges::all_of(values.values, [](float value) { return std::isfinite(value); }),
          formula_,
          formula_.name + " is NaN or infinite at some pixels, and so is no height there");
  return normalized(values);
}

std::optional<Surface> HeightSource::heights(const Trial& trial, Size size) const {
  if (!is_given(trial)) return {};
  std::optional<Surface> field;
  if (trial.has(terrain_)) {
    field =
        std::get<Surface>(recipe(trial, size).set_up()->sample(trial.stream(name_, trial[seed_])));
  } else {
    field = drawn(trial, size);
    if (!field) return {};
    // A small image is enlarged last, or the step of one pixel across its edge would be a cliff.
    if (role_ == Role::guide) cracks::join_edges(*field);
    if (role_ == Role::noise && !cracks::tiles(*field))
      field = resampled(*field, cracks::with_overlap(size), cracks::Edges::hold);
    else if (field->size != size)
      field = resampled(*field, size, cracks::Edges::wrap);
  }
  if (field->size != size) field = cracks::folded(*field, size);
  const Retouches steps = trial[steps_];
  for (const cracks::Retouch step : steps) retouch(*field, step);
  return role_ == Role::guide || !steps.empty() ? normalized(*field) : std::move(field);
}

}  // namespace ochre
