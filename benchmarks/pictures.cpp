// Fields and curves turned into pictures. Rates are samples a second.

#include "analysis/line_drawing.hpp"
#include "analysis/relief.hpp"
#include "analysis/thumbnail.hpp"
#include "analysis/tone_map.hpp"
#include "benchmarks/family.hpp"
#include "benchmarks/ifs_scene.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/terrain/fourier.hpp"

namespace ochre::benchmarks {
namespace {

using terrain::Profiles;
using terrain::Surface;

const Group fields{"pictures", {"size"}};
const Cases sides{{128}, {1024}};

template <class Draw>
void add_surface(const std::string& name, Draw draw) {
  fields.add(name, sides, [=](benchmark::State& state) {
    const auto surface = std::get<Surface>(terrain::Fourier(square(state), 0.7).sample(stream));
    repeat(state, surface.size.pixels(), [&] { return draw(surface); });
  });
}

void log_tone_map(benchmark::State& state) {
  const Size size = square(state);
  const auto counts = ifs::count_hits(Scene(4, size.columns).orbit(), 16 * size.pixels());
  repeat(state, size.pixels(),
         [&] { return analysis::tone_map(counts.values, analysis::Tone::log); });
}

template <class Draw>
void add_curve(const std::string& name, Draw draw) {
  const Group curves{"pictures", {"points"}};
  curves.add(name, {{1024}, {65'536}}, [=](benchmark::State& state) {
    const terrain::Fourier method({static_cast<int>(state.range(0)), 1}, 0.7);
    const auto xs = std::get<Profiles>(method.sample(stream.branch(0)));
    const auto ys = std::get<Profiles>(method.sample(stream.branch(1)));
    repeat(state, state.range(0), [&] { return draw(xs.values, ys.values); });
  });
}

[[maybe_unused]] const bool are_added = [] {
  using namespace analysis;
  add_surface("relief",
              [](const Surface& field) { return shaded_relief(field.values, field.size); });
  add_surface("thumbnail",
              [](const Surface& field) { return shrunk(field.values, field.size, 64); });
  for (const Tone tone : {Tone::contrast, Tone::height}) {
    add_surface("tone_map_" + std::string(name_of(tone)),
                [=](const Surface& field) { return tone_map(field.values, tone); });
  }
  fields.add("tone_map_log", sides, log_tone_map);
  add_curve("profile", [](const auto&, const auto& ys) { return profile_drawing(ys, 512); });
  add_curve("track", [](const auto& xs, const auto& ys) { return track_drawing(xs, ys, 512); });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
