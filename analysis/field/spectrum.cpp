#include "analysis/field/spectrum.hpp"

#include <array>
#include <limits>

#include "analysis/field/moments.hpp"
#include "analysis/terrain/periodogram.hpp"
#include "kernels/parallel.hpp"
#include "kernels/portable_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

constexpr int sector_count = 24;
constexpr double sector_degrees = 180.0 / sector_count;

using Sectors = std::array<double, sector_count>;

/// The power within the rings, summed by direction, one column of the transform at a time.
class SectorSums {
 public:
  SectorSums(Size size, double aspect, const Rings& rings)
      : size_(size), aspect_(aspect), rings_(rings), columns_(size.columns / 2 + 1) {
    for (std::size_t i = 0; i < slopes_.size(); ++i) {
      const auto [cosine, sine] = portable::rotation((i + 0.5) * sector_degrees);
      slopes_[i] = sine / cosine;
    }
  }

  /// Threads may set different columns at once.
  void set_column(int kx, std::span<const float> powers) {
    const int rows = size_.rows;
    const auto sum = [&](int first, int end) {
      return column_copies(kx, size_.columns) * vectorized([=] {
               return lane_sum(std::max(end - first, 0), [=](auto k) { return powers[first + k]; });
             });
    };
    Sectors sectors{};
    int first = ring_start(0, kx);
    const int last = ring_start(rings_.size(), kx);
    for (std::size_t i = 0; first < last; ++i) {
      const double bound = i < slopes_.size() ? std::ceil(slopes_[i] * across(kx) * rows) : last;
      const auto end = static_cast<int>(std::clamp<double>(bound, first, last));
      // Rows run down, so positive wavenumbers point below the x axis.
      sectors[(sector_count - i) % sector_count] += sum(first, end);
      sectors[i] += sum(rows + 1 - std::min(end, (rows + 1) / 2), rows + 1 - std::max(first, 1));
      first = end;
    }
    columns_[kx] = sectors;
  }

  /// Gives every term the mean power of its ring.
  void set_isotropic(std::span<const Ring> totals) {
    const int rows = size_.rows;
    in_parallel(static_cast<int>(columns_.size()), rows, [&](int first, int end) {
      std::vector<float> powers(rows);
      for (int kx = first; kx < end; ++kx) {
        auto from = powers.begin() + ring_start(0, kx);
        for (std::size_t i = 0; i < totals.size(); ++i) {
          const auto to = powers.begin() + ring_start(i + 1, kx);
          std::fill(from, to, static_cast<float>(totals[i].power / totals[i].terms));
          from = to;
        }
        std::copy_n(powers.begin() + 1, (rows - 1) / 2, powers.rbegin());
        set_column(kx, powers);
      }
    });
  }

  Sectors totals() const {
    Sectors totals{};
    for (const Sectors& column : columns_) {
      for (int i = 0; i < sector_count; ++i) totals[i] += column[i];
    }
    return totals;
  }

 private:
  double across(int kx) const { return static_cast<double>(kx) / size_.columns * aspect_; }
  int ring_start(std::size_t ring, int kx) const {
    return rings_.start(ring, across(kx), size_.rows);
  }

  Size size_;
  double aspect_;
  const Rings& rings_;
  std::array<double, sector_count / 2> slopes_{};  ///< Of the bounds in the first quadrant.
  std::vector<Sectors> columns_;
};

void set_directions(FieldSpectrum& spectrum, const Sectors& found, const Sectors& even) {
  double misplaced = 0;
  double total = 0;
  for (int i = 0; i < sector_count; ++i) {
    if (even[i] > 0) spectrum.angular_power[i] = found[i] / even[i];
    misplaced += std::abs(found[i] - even[i]) / 2;
    total += found[i];
  }
  spectrum.anisotropy = misplaced / total;
}

}  // namespace

FieldSpectrum field_spectrum(const Raster<float>& values, Window window) {
  FieldSpectrum spectrum;
  for (int i = 0; i < sector_count; ++i) spectrum.angles.push_back(i * sector_degrees);
  spectrum.angular_power.assign(sector_count, NAN);

  const Size size = values.size;
  const Point pixel{window.width() / size.columns, window.height() / size.rows};
  const double aspect = pixel.y / pixel.x;
  const Rings rings(std::min<double>(size.rows, size.columns / aspect), std::min(aspect, 1.0) / 2);
  if (rings.size() == 0) return spectrum;

  // Powers are floats, which could not hold the squares of very large or very small values.
  const FieldMoments moments = moments_of(values);
  const double magnitude = std::fmax(std::max(-moments.least, moments.greatest), 0x1p-126);
  const double gain = std::ldexp(1.0, -std::ilogb(magnitude));
  SectorSums sectors(size, aspect, rings);
  const std::vector<Ring> totals = ring_totals(ring_sums(
      values, rings,
      {aspect, static_cast<float>(gain), std::bind_front(&SectorSums::set_column, &sectors)}));

  const auto pixels = static_cast<double>(size.pixels());
  double variance = 0;
  for (const Ring& ring : totals) {
    const double density = ring.density(pixels, 2) / gain / gain;
    spectrum.frequencies.push_back(ring.frequency() / pixel.y);
    spectrum.densities.push_back(density * pixel.x * pixel.y);
    variance += density * ring.terms / pixels;
  }
  // Any value that is not finite has spread to every term.
  if (!std::isfinite(variance)) {
    std::ranges::fill(spectrum.densities, NAN);
    return spectrum;
  }
  // Of a plane only rounding is left, whose peak and directions mean nothing.
  if (std::sqrt(variance) <= 2 * std::numeric_limits<float>::epsilon() * magnitude) return spectrum;

  const auto peak = std::ranges::max_element(spectrum.densities) - spectrum.densities.begin();
  spectrum.peak_frequency = spectrum.frequencies[peak];
  const Sectors found = sectors.totals();
  sectors.set_isotropic(totals);
  set_directions(spectrum, found, sectors.totals());
  return spectrum;
}

double field_spectrum_memory(Size size, int threads) {
  return ring_sums_memory(size, 2, threads) + sizeof(Sectors) * (size.columns / 2.0 + 1);
}

}  // namespace ochre::analysis
