// Estimators on fields and their masks. Rates are pixels a second.

#include "analysis/field/edge_dimension.hpp"
#include "analysis/field/moments.hpp"
#include "analysis/field/perimeter.hpp"
#include "analysis/field/pieces.hpp"
#include "analysis/field/spectrum.hpp"
#include "analysis/field/symmetry.hpp"
#include "benchmarks/family.hpp"
#include "kernels/terrain/fourier.hpp"

namespace ochre::benchmarks {
namespace {

using Values = Raster<float>;

const Group measures{"field_measures", {"size"}};
const Cases sides{{256}, {4096}};
constexpr Window window{-1, 1, -1, 1};

/// A rough coast, with many islands and lakes.
Values coast(Size size) {
  auto values = std::get<Values>(terrain::Fourier(size, 0.3).sample(stream));
  const auto level = static_cast<float>(analysis::moments_of(values).mean);
  for (float& value : values.values) value -= level;
  return values;
}

/// The worst case for work that goes by runs or by cells on the edge.
Values white_noise(Size size) {
  Values values(size);
  for (std::size_t i = 0; i < size.pixels(); ++i)
    values.values[i] = static_cast<float>(stream.uniform(i) - 0.5);
  return values;
}

template <class Measure>
void add_values(const std::string& name, Measure measure, Values (*field)(Size) = coast) {
  measures.add(name, sides, [=](benchmark::State& state) {
    const Values values = field(square(state));
    repeat(state, values.size.pixels(), [&] { return measure(values); });
  });
}

template <class Measure>
void add_mask(const std::string& name, Measure measure, Values (*field)(Size) = coast) {
  measures.add(name, sides, [=](benchmark::State& state) {
    const Bitmap mask = Bitmap::where_negative(field(square(state)));
    repeat(state, mask.size().pixels(), [&] { return measure(mask); });
  });
}

[[maybe_unused]] const bool are_added = [] {
  using namespace analysis;
  add_mask("count", std::mem_fn(&Bitmap::count));
  add_mask("bytes", std::mem_fn(&Bitmap::bytes));
  add_mask("pieces", pieces_of);
  add_mask("pieces_of_noise", pieces_of, white_noise);
  add_mask("symmetry", mirror_symmetry);
  add_mask("edge_dimension", edge_dimension);
  const auto length = [](const Values& values) { return perimeter(values, window); };
  add_values("where_negative", Bitmap::where_negative);
  add_values("perimeter", length);
  add_values("perimeter_of_noise", length, white_noise);
  add_values("moments", moments_of);
  add_values("spectrum", [](const Values& values) { return field_spectrum(values, window); });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
