#include "analysis/tone_map.hpp"

#include <algorithm>
#include <cmath>

namespace ochre::analysis {

template <class T>
Buffer<std::uint8_t> tone_map(const Buffer<T>& values, Tone tone) {
  double low = 0;
  double high = 0;
  double least_positive = HUGE_VAL;
  for (const T stored : values) {
    const auto value = static_cast<double>(stored);
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
    if (value > 0) least_positive = std::min(least_positive, value);
  }
  constexpr double faintest = 32;
  // At least two decades, or the noise in an even field would fill the scale.
  const double log_least = std::log(std::min(least_positive, high / 100));
  const double log_span = std::log(high) - log_least;
  const auto level = [&](double value) -> double {
    if (!std::isfinite(value)) return 0;
    if (tone == Tone::x16) return 16 * value;
    if (tone == Tone::linear) return high > low ? 255 * (value - low) / (high - low) : 0;
    if (value <= 0) return 0;
    return faintest + (255 - faintest) * (std::log(value) - log_least) / log_span;
  };

  Buffer<std::uint8_t> levels(values.size());
  std::transform(values.begin(), values.end(), levels.begin(), [&](T value) {
    return static_cast<std::uint8_t>(
        std::clamp(level(static_cast<double>(value)) + 0.5, 0.0, 255.0));
  });
  return levels;
}

template Buffer<std::uint8_t> tone_map(const Buffer<double>&, Tone);
template Buffer<std::uint8_t> tone_map(const Buffer<float>&, Tone);
template Buffer<std::uint8_t> tone_map(const Buffer<std::uint64_t>&, Tone);
template Buffer<std::uint8_t> tone_map(const Buffer<std::uint8_t>&, Tone);

}  // namespace ochre::analysis
