#include "analysis/figures/ticks.hpp"

#include <fmt/core.h>

namespace ochre::analysis {

std::vector<double> round_numbers(Extent extent, bool is_log) {
  std::vector<double> numbers;
  if (is_log && extent.high > 5 * extent.low) {
    const double decades = std::log10(extent.high / extent.low);
    const double stride = std::ceil(decades / 6);
    for (double power = stride * std::floor(std::log10(extent.low) / stride);
         power <= std::log10(extent.high); power += stride) {
      for (const double factor : {1, 2, 5}) {
        if (factor == 1 || decades < 2.2) numbers.push_back(factor * std::pow(10, power));
      }
    }
  } else {
    const double rough = (extent.high - extent.low) / 6;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double step = decade * (rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    for (int i = 0; i <= 7; ++i) numbers.push_back((std::floor(extent.low / step) + i) * step);
  }
  std::erase_if(numbers,
                [&](double number) { return number < extent.low || number > extent.high; });
  return numbers;
}

std::string compact(double number) {
  const double size = std::abs(number);
  if (size < 1e4 || size >= 1e15) return fmt::format("{:.10g}", number);
  const int thousands = static_cast<int>(std::log10(size) + 1e-9) / 3;
  return fmt::format("{:.10g}{}", number / std::pow(1000, thousands), " kMGT"[thousands]);
}

}  // namespace ochre::analysis
