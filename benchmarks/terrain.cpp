// Terrain methods and estimators. A case's arguments are the side and the threads, and rates are
// samples a second. Methods include their set-up, except `exact_warm`.

#include "analysis/terrain/anisotropy.hpp"
#include "analysis/terrain/creases.hpp"
#include "analysis/terrain/dfa.hpp"
#include "analysis/terrain/increments.hpp"
#include "analysis/terrain/kurtosis.hpp"
#include "analysis/terrain/radial_spectrum.hpp"
#include "analysis/terrain/variogram.hpp"
#include "analysis/terrain/whittle.hpp"
#include "benchmarks/family.hpp"
#include "kernels/terrain/exact.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"
#include "kernels/terrain/steps.hpp"
#include "kernels/terrain/walk.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::benchmarks {
namespace {

using namespace terrain;

constexpr int step_count = 10'000;

Size line(const benchmark::State& state) { return {static_cast<int>(state.range(0)), 1}; }

/// The baseline for the step-sum: every step at every sample, in vectors, a row at a time.
Surface sum_at_each_sample(Size size, std::span<const StepSum::Line> lines) {
  Surface surface(size);
  for (int y = 0; y < size.rows; ++y) {
    vectorized([=, heights = &surface(y, 0)] {
      for (const StepSum::Line& line : lines) {
        const auto edge = static_cast<float>(line.start + line.slope * y);
        const auto sign = static_cast<float>(line.sign);
        for (int x = 0; x < size.columns; ++x)
          heights[x] += static_cast<float>(x) >= edge ? sign : -sign;
      }
    });
  }
  return surface;
}

const Group group{"terrain", {"size", "threads"}};
const Cases surfaces{{256, 1}, {4096, 1}, {4096, 2}};
const Cases profiles{{4096, 1}, {1 << 22, 1}};

template <class Make>
void add_method(const std::string& name, const Cases& cases,
                Size (*size_of)(const benchmark::State&), Make make) {
  group.add(name, cases, [=](benchmark::State& state) {
    repeat(state, size_of(state).pixels(), [&] { return make(size_of(state)).sample(stream); });
  });
}

template <class Field, class Estimator>
void add_estimator(const std::string& name, Estimator estimate) {
  constexpr bool is_surface = std::is_same_v<Field, Surface>;
  group.add(is_surface ? name : name + "_profile", is_surface ? surfaces : profiles,
            [=](benchmark::State& state) {
              const Size size = is_surface ? square(state) : line(state);
              const auto field = std::get<Field>(Fourier(size, 0.7).sample(stream));
              repeat(state, size.pixels(), [&] { return estimate(field); });
            });
}

template <class Field>
void add_shared_estimators() {
  using namespace analysis;
  add_estimator<Field>("variogram", [](const Field& field) {
    return Variogram(field, {1, 8}, 1).fit();
  });
  add_estimator<Field>("whittle", [](const Field& field) { return whittle_fit(field); });
  add_estimator<Field>("spectrum", [](const Field& field) { return RadialSpectrum(field).fit(); });
  add_estimator<Field>("kurtosis", [](const Field& field) { return increment_kurtosis(field, 1); });
}

[[maybe_unused]] const bool are_added = [] {
  const auto fourier = [](Size size) { return Fourier(size, 0.5); };
  const auto midpoint = [](Size size) { return Midpoint(size, 0.5, Subdivision::midpoint); };
  const auto diamond = [](Size size) { return Midpoint(size, 0.5, Subdivision::diamond_square); };
  const Cases exact_cases{{256, 1}, {2048, 1}, {2048, 2}};
  add_method("fourier", surfaces, square, fourier);
  add_method("midpoint", surfaces, square, midpoint);
  add_method("diamond_square", surfaces, square, diamond);
  add_method("steps", {{256, 1}, {1024, 1}, {1024, 2}}, square,
             [](Size size) { return StepSum(size, step_count); });
  group.add("steps_at_each_sample", {{128, 1}, {1024, 1}}, [](benchmark::State& state) {
    const auto lines = StepSum(square(state), step_count).lines(stream);
    repeat(state, square(state).pixels(), [&] { return sum_at_each_sample(square(state), lines); });
  });
  add_method("exact", exact_cases, square, [](Size size) { return Stein(size, 0.5); });
  group.add("exact_warm", exact_cases, [](benchmark::State& state) {
    const Stein method(square(state), 0.5);
    repeat(state, square(state).pixels(), [&] { return method.sample(stream); });
  });
  add_method("walk", profiles, line, [](Size size) { return Walk(size); });
  add_method("fourier_profile", profiles, line, fourier);
  add_method("midpoint_profile", profiles, line, midpoint);
  add_method("steps_profile", {{4096, 1}, {1 << 20, 1}}, line,
             [](Size size) { return StepSum(size, step_count); });
  add_method("exact_profile", profiles, line,
             [](Size size) { return DaviesHarte(size.columns, 0.7); });

  add_shared_estimators<Surface>();
  add_shared_estimators<Profiles>();
  add_estimator<Surface>("anisotropy", analysis::anisotropy);
  add_estimator<Profiles>("dfa", analysis::detrended_fluctuations);
  add_estimator<Surface>("creases", [](const Surface& surface) {
    analysis::IncrementMap map(surface.size, 1);
    map.add(surface);
    return map;
  });
  const auto add_expected = [](const std::string& name, const Cases& cases, auto make) {
    group.add("expected_" + name, cases, [=](benchmark::State& state) {
      const auto differences =
          analysis::along_axes(std::array{1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64}, 2, 1);
      repeat(state, square(state).pixels(),
             [&] { return make(square(state)).expected_variogram(differences); });
    });
  };
  add_expected("fourier", surfaces, fourier);
  add_expected("midpoint", {{256, 1}, {4096, 1}}, midpoint);
  add_expected("diamond_square", surfaces, diamond);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
