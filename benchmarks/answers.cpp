// Results from fixed seeds, each reported as its case's label, so that a commit that changes one is
// noticed. They are the same on any number of threads.

#include <cstddef>
#include <iomanip>
#include <limits>
#include <sstream>

#include "analysis/chaos/lyapunov.hpp"
#include "analysis/convergence/coverage.hpp"
#include "analysis/terrain/whittle.hpp"
#include "benchmarks/family.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/default_window.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/probabilities.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"

namespace ochre::benchmarks {
namespace {

constexpr Size size{512, 512};

/// Enough digits to show a change in the last bit.
std::string in_full(double value) {
  std::ostringstream text;
  text << std::setprecision(std::numeric_limits<double>::max_digits10) << value;
  return text.str();
}

/// 64-bit FNV-1a over the values' bytes.
template <class T>
std::string checksum(const Raster<T>& raster) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::byte byte : std::as_bytes(std::span(raster.values)))
    hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << hash;
  return text.str();
}

/// A built-in system with its own probabilities, in its default window.
struct Attractor {
  explicit Attractor(const std::string& name)
      : dynamics(ifs::built_in(name), ifs::given_probabilities(ifs::built_in(name))),
        grid{size, ifs::default_window(dynamics, size).value()} {}

  ifs::Orbit orbit() const { return {dynamics, grid, make_stream(1, 0, "orbit")}; }
  ifs::Support support() const { return ifs::find_support(dynamics, grid); }

  ifs::Dynamics dynamics;
  Grid grid;
};

std::string fern_cover_time() {
  const Attractor fern("fern");
  Stopwatch kernel;
  return std::to_string(
      analysis::cover_time(fern.orbit(), fern.support(), {0.95, 1'000'000'000}, kernel).iterations);
}

terrain::Surface surface(const terrain::Method& method) {
  return std::get<terrain::Surface>(method.sample(stream));
}

std::string largest_exponent(const dynamics::Model& model) {
  const auto surveys = analysis::survey(model.scheme, model.orbits(32, stream), 32'000);
  return in_full(analysis::lyapunov_spectrum(model.scheme, surveys).at(0).value);
}

std::string noisy_logistic_exponent() {
  dynamics::Model model(dynamics::system_named("logistic"));
  model.coefficients[0] = 3.83;
  model.sigma = 1e-3;
  return largest_exponent(model);
}

void add(const std::string& name, const std::function<std::string()>& answer) {
  const auto run = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto repetition : state) state.SetLabel(answer());
    state.SetItemsProcessed(state.iterations());
  };
  benchmark::RegisterBenchmark(("answers/" + name).c_str(), run)
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool are_added = [] {
  using namespace terrain;
  add("fern_cover_time", fern_cover_time);
  add("fern_pixels", [] { return std::to_string(Attractor("fern").support().pixels); });
  add("gasket_checksum",
      [] { return checksum(ifs::count_hits(Attractor("gasket").orbit(), 10'000'000)); });
  add("diamond_square_checksum",
      [] { return checksum(surface(Midpoint(size, 0.7, Subdivision::diamond_square))); });
  add("fourier_checksum", [] { return checksum(surface(Fourier(size, 0.7))); });
  add("whittle_hurst",
      [] { return in_full(analysis::whittle_fit(surface(Fourier(size, 0.7))).hurst.value); });
  add("henon_exponent",
      [] { return largest_exponent(dynamics::Model(dynamics::system_named("henon"))); });
  add("noisy_logistic_exponent", noisy_logistic_exponent);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
