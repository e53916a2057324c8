// libnoise's Perlin noise, one octave in 3D, as a yardstick for ours. Built if libnoise is found.

#include <libnoise/noise.h>

#include "benchmarks/family.hpp"

namespace ochre::benchmarks {
namespace {

const bool registered = [] {
  Group{"field_baselines", {"size"}}.add(
      "libnoise_perlin_3d", {{64}, {2048}}, [](benchmark::State& state) {
        ::noise::module::Perlin perlin;
        perlin.SetOctaveCount(1);
        Raster<float> values(square(state));
        const double step = 32.0 / values.size.columns;
        repeat(state, values.size.pixels(), [&] {
          for (int row = 0; row < values.size.rows; ++row) {
            for (int column = 0; column < values.size.columns; ++column)
              values(row, column) =
                  static_cast<float>(perlin.GetValue(step * column, step * row, 0.3));
          }
          return values.values.data();
        });
      });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
