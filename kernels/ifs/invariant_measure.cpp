#include "kernels/ifs/invariant_measure.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include <tbb/parallel_invoke.h>

#include "kernels/ifs/bounds.hpp"
#include "kernels/ifs/hull.hpp"
#include "kernels/ifs/pixel_system.hpp"
#include "kernels/ifs/round_down.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::ifs {
namespace {

// The largest sample: 2^11 points stay in the first-level cache.
constexpr int max_sample_bits = 11;
constexpr int max_depth = 1 << 16;

/// Samples of the measure of every size 2^k, with one point in each of 2^k equally likely strata.
/// Strata are runs of addresses in dictionary order, so each covers a small part of the attractor.
std::vector<std::vector<Point>> stratified_samples(const Dynamics& dynamics,
                                                   const PixelSystem& system,
                                                   std::uint64_t estimate) {
  const Stream choices = make_stream(0, estimate, "measure choices");
  const Stream jitter = make_stream(0, estimate, "measure strata");
  const std::vector<double>& probabilities = dynamics.probabilities();
  std::vector<double> starts(probabilities.size());
  std::exclusive_scan(probabilities.begin(), probabilities.end(), starts.begin(), 0.0);

  std::uint64_t position = 0 - dynamics.memory(choices, 0);
  Point typical = system.start;
  const auto advance = [&] {
    typical = system.maps[dynamics.die().choose(choices.draw(position++))](typical);
  };
  while (position != 0) advance();

  std::vector<std::vector<Point>> samples;
  for (int bits = 0; bits <= max_sample_bits; ++bits) {
    const double stratum = std::ldexp(1.0, -bits);
    std::vector<Point>& sample = samples.emplace_back();
    for (int i = 0; i < 1 << bits; ++i) {
      // Decodes the leading maps of the address at this quantile. A typical point supplies the
      // rest.
      double quantile = (i + jitter.uniform(position)) * stratum;
      double mass = 1;
      Affine word = identity;
      for (int depth = 0; mass > stratum / 2 && depth < 256; ++depth) {
        const auto map = std::upper_bound(starts.begin() + 1, starts.end(), quantile) - 1;
        const double probability = probabilities[map - starts.begin()];
        quantile = (quantile - *map) / probability;
        mass *= probability;
        word = compose(word, system.maps[map - starts.begin()]);
      }
      advance();
      sample.push_back(word(typical));
    }
  }
  return samples;
}

/// One unbiased estimate.
class Estimate {
 public:
  Estimate(const Dynamics& dynamics, const PixelSystem& system, const std::optional<Hull>& hull,
           std::uint64_t number)
      : dynamics_(dynamics), system_(system), hull_(hull), shares_(system.size) {
    with_rounding_down([&] { samples_ = stratified_samples(dynamics, system, number); });
  }

  /// Starts again, with `density` points for each unit of measure.
  void compute(double density) {
    std::fill(shares_.values.begin(), shares_.values.end(), 0);
    work_ = 0;
    with_rounding_down([&] { place_all(density); });
    const double inside = std::accumulate(shares_.values.begin(), shares_.values.end(), 0.0);
    is_empty_ = inside == 0;
    if (is_empty_) return;
    for (double& share : shares_.values) share /= inside;
  }

  const Raster<double>& shares() const { return shares_; }
  bool is_empty() const { return is_empty_; }
  double work() const { return work_; }

 private:
  struct Piece {
    Affine word;
    double mass;
    int depth;
  };

  void place_all(double density) {
    for (std::vector<Piece> open{{identity, 1, 0}}; !open.empty();) {
      const Piece piece = open.back();
      open.pop_back();
      work_ += 8;
      double points = piece.mass * density;
      if (hull_) {
        const Window box = hull_->rough_box(piece.word);
        if (!meets(box, system_.window)) continue;
        if (in_one_pixel(box.xmin, box.xmax) && in_one_pixel(box.ymin, box.ymax)) points = 1;
      }
      // A map of probability near 1 hardly lightens a piece, so mass alone would never end this.
      if (piece.depth == max_depth) points = std::min<double>(points, 1 << max_sample_bits);
      if (points <= 1 << max_sample_bits) {
        place(piece, samples_[std::bit_width(static_cast<unsigned>(std::ceil(points)) >> 1U)]);
        continue;
      }
      for (std::size_t i = 0; i < system_.maps.size(); ++i) {
        open.push_back({compose(piece.word, system_.maps[i]),
                        piece.mass * dynamics_.probabilities()[i], piece.depth + 1});
      }
    }
  }

  bool in_one_pixel(double low, double high) const {
    return high - low < system_.speck() ||
           std::floor(low + system_.touching) == std::floor(high - system_.touching);
  }

  void place(const Piece piece, const std::vector<Point>& sample) {
    const double mass = piece.mass / static_cast<double>(sample.size());
    const PixelFrame frame = system_;  // A copy, which the additions below cannot alias.
    double* shares = shares_.values.data();
    for (const Point point : sample) {
      if (const auto pixel = frame.pixel(piece.word(point))) shares[*pixel] += mass;
    }
    work_ += static_cast<double>(sample.size());
  }

  const Dynamics& dynamics_;
  const PixelSystem& system_;
  const std::optional<Hull>& hull_;
  std::vector<std::vector<Point>> samples_;
  Raster<double> shares_;
  bool is_empty_ = true;
  double work_ = 0;
};

InvariantMeasure average(const Estimate& first, const Estimate& second) {
  InvariantMeasure measure{Raster<double>(first.shares().size)};
  if (first.is_empty() || second.is_empty()) return measure;
  double difference = 0;
  for (std::size_t i = 0; i < measure.shares.values.size(); ++i) {
    const double p = first.shares().values[i];
    const double q = second.shares().values[i];
    measure.shares.values[i] = (p + q) / 2;
    difference += std::abs(p - q);
  }
  // The average strays from the truth as far as half the difference strays from zero.
  measure.error = difference / 4;
  return measure;
}

}  // namespace

InvariantMeasure invariant_measure(const Dynamics& dynamics, const Grid& grid, double wanted_error,
                                   double useful_error) {
  const PixelSystem system(dynamics.maps(), grid);
  std::optional<Hull> hull;
  if (prove_contraction(dynamics.maps())) hull.emplace(dynamics.maps(), system);
  Estimate first(dynamics, system, hull, 0);
  Estimate second(dynamics, system, hull, 1);

  const auto pixels = static_cast<double>(grid.size.pixels());
  const double max_work = std::max(0x1p32, 1024 * pixels);
  for (double density = std::max(4 * pixels, 0x1p14);;) {
    tbb::parallel_invoke([&] { first.compute(density); }, [&] { second.compute(density); });
    InvariantMeasure measure = average(first, second);
    const double room = max_work / first.work();
    // The error falls at best in proportion to the work, and at worst as its square root.
    const bool hopeless = first.work() > 0x1p24 && measure.error > useful_error * room;
    if (measure.error <= wanted_error || room < 2 || hopeless || density > 1e100) return measure;
    density *= std::min(
        {std::max(1.3 * portable::pow(measure.error / wanted_error, 1.6), 2.0), 32.0, room});
  }
}

}  // namespace ochre::ifs
