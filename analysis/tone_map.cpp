#include "analysis/tone_map.hpp"

#include <algorithm>
#include <cmath>

namespace ochre::analysis {
namespace {

template <class T>
Buffer<std::uint8_t> log_density(const Buffer<T>& values, std::optional<Stretch> range) {
  const auto is_lit = [](double value) { return std::isfinite(value) && value > 0; };
  double least = HUGE_VAL;
  double greatest = 0;
  for (const T stored : values) {
    const auto value = static_cast<double>(stored);
    if (!is_lit(value)) continue;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  constexpr double faintest = 32;
  // At least two decades, or the noise in an even field would fill the scale.
  const double log_least = std::log(range ? range->black : std::min(least, greatest / 100));
  const double log_span = std::log(range ? range->white : greatest) - log_least;

  Buffer<std::uint8_t> levels(values.size());
  std::transform(values.begin(), values.end(), levels.begin(), [&](T stored) -> std::uint8_t {
    const auto value = static_cast<double>(stored);
    if (!is_lit(value)) return 0;
    const double level = faintest + (255 - faintest) * (std::log(value) - log_least) / log_span;
    return static_cast<std::uint8_t>(std::clamp(level + 0.5, faintest, 255.0));
  });
  return levels;
}

}  // namespace

template <class T>
ToneMap tone_map(const Buffer<T>& values, Tone tone, std::optional<Stretch> range) {
  if (tone == Tone::log) return {log_density(values, range)};
  if (tone == Tone::x16) return {stretched<std::uint8_t>(values, {0, 255.0 / 16})};
  if (range) return {stretched<std::uint8_t>(values, *range), range};
  const Stretch stretch =
      tone == Tone::contrast ? percentile_stretch(values) : full_stretch(values);
  if (tone != Tone::linear) return {stretched<std::uint8_t>(values, stretch), stretch};
  return {stretched<std::uint8_t>(values,
                                  {std::min(stretch.black, 0.0), std::max(stretch.white, 0.0)})};
}

template ToneMap tone_map(const Buffer<double>&, Tone, std::optional<Stretch>);
template ToneMap tone_map(const Buffer<float>&, Tone, std::optional<Stretch>);
template ToneMap tone_map(const Buffer<std::uint64_t>&, Tone, std::optional<Stretch>);
template ToneMap tone_map(const Buffer<std::uint32_t>&, Tone, std::optional<Stretch>);
template ToneMap tone_map(const Buffer<std::uint8_t>&, Tone, std::optional<Stretch>);

}  // namespace ochre::analysis
