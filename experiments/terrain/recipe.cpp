#include "experiments/terrain/recipe.hpp"

#include "kernels/terrain/exact.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"
#include "kernels/terrain/walk.hpp"

namespace ochre {

using namespace terrain;

std::unique_ptr<const Method> TerrainRecipe::set_up() const {
  if (method == "walk") return std::make_unique<Walk>(size);
  if (method == "exact" && size.rows > 1) return std::make_unique<Stein>(size, hurst);
  if (method == "exact") return std::make_unique<DaviesHarte>(size.columns, hurst);
  if (method == "fourier") return std::make_unique<Fourier>(size, hurst, filter, padding);
  if (method == "steps") return std::make_unique<StepSum>(size, steps, lines);
  return std::make_unique<Midpoint>(
      size, hurst, method == "midpoint" ? Subdivision::midpoint : Subdivision::diamond_square);
}

double TerrainRecipe::memory(int threads) const {
  const bool is_surface = size.rows > 1 && method != "walk";
  if (method == "fourier") return Fourier::memory(size, padding, threads);
  if (method == "exact")
    return is_surface ? Stein::memory(size, hurst, threads) : DaviesHarte::memory(size.columns);
  if (method == "steps") return StepSum::memory(size, steps, threads);
  return 2 * (is_surface ? 4 : 8) * static_cast<double>(size.pixels());
}

}  // namespace ochre
