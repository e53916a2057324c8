#include "analysis/prediction/self_similar.hpp"

#include <algorithm>

#include "kernels/ifs/bounds.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

// Published coefficients often have three decimals.
constexpr double tolerance = 2e-3;
constexpr std::size_t most_maps = 256;

using Polygon = std::vector<Point>;

/// Whether a line along or across one of `sides`' edges has the two polygons on opposite sides.
bool separates(const Polygon& sides, const Polygon& other) {
  const auto splits = [&](Point axis) {
    const auto along = [&](Point point) { return ifs::dot(axis, point); };
    const auto [own_low, own_high] = std::ranges::minmax(sides, {}, along);
    const auto [other_low, other_high] = std::ranges::minmax(other, {}, along);
    const double shared =
        std::min(along(own_high), along(other_high)) - std::max(along(own_low), along(other_low));
    const double spanned =
        std::max(along(own_high), along(other_high)) - std::min(along(own_low), along(other_low));
    // Segments on one line span nothing across it, and may still overlap.
    return spanned > 1e-9 * ifs::dot(axis, axis) && shared <= tolerance * spanned;
  };
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Point next = sides[(i + 1) % sides.size()];
    const Point edge{next.x - sides[i].x, next.y - sides[i].y};
    if (splits({edge.y, -edge.x}) || splits(edge)) return true;
  }
  return false;
}

bool images_are_apart(std::span<const ifs::Affine> maps, double accuracy) {
  const Polygon hull = ifs::outline(maps, ifs::prove_contraction(maps).value(), accuracy).corners;
  std::vector<Polygon> images;
  for (const ifs::Affine& map : maps) {
    Polygon image(hull.size());
    std::ranges::transform(hull, image.begin(), map);
    const auto is_apart = [&](const Polygon& other) {
      return separates(image, other) || separates(other, image);
    };
    if (!std::ranges::all_of(images, is_apart)) return false;
    images.push_back(std::move(image));
  }
  return true;
}

}  // namespace

std::optional<SelfSimilar> SelfSimilar::recognise(const ifs::Dynamics& dynamics) {
  if (!dynamics.is_plain() || dynamics.maps().size() > most_maps) return std::nullopt;
  SelfSimilar theory;
  double area = 0;
  for (std::size_t i = 0; i < dynamics.maps().size(); ++i) {
    const auto [major, minor, none] = ifs::singular_values(dynamics.spatial()[i]);
    if (major == 0 || major > 1 - tolerance || minor < (1 - tolerance) * major) return std::nullopt;
    area += major * minor;
    theory.maps_.push_back(
        {portable::log(dynamics.probabilities()[i]), portable::log(major * minor) / 2});
  }
  // A rough hull lies inside the true one, and quickly shows most overlaps.
  if (area > 1 + tolerance || !images_are_apart(dynamics.maps(), 1) ||
      !images_are_apart(dynamics.maps(), tolerance / 4))
    return std::nullopt;
  return theory;
}

double SelfSimilar::local_dimension(double q, double power) const {
  double probabilities = 0;
  double ratios = 0;
  for (const auto& [log_probability, log_ratio] : maps_) {
    const double weight = portable::exp(q * log_probability + power * log_ratio);
    probabilities += weight * log_probability;
    ratios += weight * log_ratio;
  }
  return probabilities / ratios + 0.0;
}

double SelfSimilar::dimension(double q) const {
  if (q == 1) return local_dimension(1, 0);
  // Newton's method on the logarithm of the sum, which is convex in the power (1 - q) D.
  double power = 0;
  for (int step = 0; step < 100; ++step) {
    double sum = 0;
    double slope = 0;
    for (const auto& [log_probability, log_ratio] : maps_) {
      const double term = portable::exp(q * log_probability + power * log_ratio);
      sum += term;
      slope += term * log_ratio;
    }
    const double change = portable::log(sum) * sum / slope;
    power -= change;
    if (std::abs(change) < 1e-13) break;
  }
  return power / (1 - q) + 0.0;
}

double SelfSimilar::exponent(Aim aim) const {
  if (aim.criterion == Criterion::measure) return dimension(0.5);
  if (aim.criterion == Criterion::coverage && aim.target < 1)
    return local_dimension(0, dimension(0));
  const auto local = [](const Map& map) { return map.log_probability / map.log_ratio; };
  return local(std::ranges::max(maps_, {}, local)) + 0.0;
}

}  // namespace ochre::analysis
