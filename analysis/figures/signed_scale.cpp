#include "analysis/figures/signed_scale.hpp"

namespace ochre::analysis {
namespace {

/// Zero if there are none.
double largest_ordinary(std::vector<double> sizes) {
  if (sizes.empty()) return 0;
  std::ranges::sort(sizes);
  return *std::prev(std::ranges::upper_bound(sizes, 2 * sizes[(sizes.size() - 1) * 9 / 10]));
}

}  // namespace

SignedScale::SignedScale(const Figure& figure) {
  std::vector<double> below;
  std::vector<double> above;
  Extent all;
  for (const Figure::Trace& trace : figure.traces) {
    for (const Figure::Mark& mark : trace.marks) {
      const double value = mark.value.value;
      all = {std::fmin(all.low, value), std::fmax(all.high, value)};
      if (std::isfinite(value) && value != 0)
        (value < 0 ? below : above).push_back(std::abs(value));
    }
  }
  const double down = largest_ordinary(std::move(below));
  const double up = largest_ordinary(std::move(above));
  // A side with no values mirrors the other.
  const double spare = down + up > 0 ? down + up : 1;
  reach = {-(down > 0 ? down : spare), up > 0 ? up : spare};
  is_exceeded = all.low < reach.low || all.high > reach.high;
}

double SignedScale::shade(double value) const {
  return std::clamp(value / (value < 0 ? -reach.low : reach.high), -1.0, 1.0);
}

std::vector<Tick> SignedScale::ticks() const {
  std::vector<Tick> ticks{{"0", 0}};
  for (const double end : {reach.low, reach.high}) {
    for (const double value : round_numbers({-std::abs(end), std::abs(end)}, false)) {
      if (value != 0 && (value < 0) == (end < 0)) ticks.push_back({compact(value), shade(value)});
    }
  }
  return ticks;
}

}  // namespace ochre::analysis
