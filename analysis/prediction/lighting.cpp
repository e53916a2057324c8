#include "analysis/prediction/lighting.hpp"

#include <algorithm>
#include <optional>

#include "analysis/prediction/mass_spectrum.hpp"
#include "kernels/ifs/scatter.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

constexpr double piece_points = 64;

/// Each pixel's sum over the disc around it, with values capped so that large ones cannot drown
/// small.
class DiscSums {
 public:
  DiscSums(const Raster<double>& values, double radius, double cap)
      : before_({values.size.columns + 1, values.size.rows}) {
    for (int row = 0; row < values.size.rows; ++row) {
      for (int column = 0; column < values.size.columns; ++column) {
        before_(row, column + 1) = before_(row, column) + std::min(values(row, column), cap);
      }
    }
    for (double down = 0; down <= radius && down < values.size.rows; ++down) {
      half_widths_.push_back(
          static_cast<int>(std::sqrt(radius * radius * (1 + 1e-12) - down * down)));
    }
  }

  double operator()(std::size_t pixel) const {
    const int columns = before_.size.columns - 1;
    const auto row = static_cast<int>(pixel / columns);
    const auto column = static_cast<int>(pixel % columns);
    const int reach = static_cast<int>(half_widths_.size()) - 1;
    double sum = 0;
    for (int other = std::max(row - reach, 0);
         other <= std::min(row + reach, before_.size.rows - 1); ++other) {
      const int half = half_widths_[std::abs(other - row)];
      sum += before_(other, std::min(column + half + 1, columns)) -
             before_(other, std::max(column - half, 0));
    }
    return sum;
  }

 private:
  Raster<double> before_;
  std::vector<int> half_widths_;
};

class Forecaster {
 public:
  Forecaster(const ifs::Pieces& pieces, const ifs::Support& reference, LightingGoal goal)
      : scatter_(pieces, std::min<std::size_t>(64 + reference.pixels, 512), 0),
        reference_(reference.mask),
        goal_(goal),
        masses_(reference_.size),
        served_(reference_.size),
        focus_(reference_) {
    for (std::size_t pixel = 0; pixel < reference_.values.size(); ++pixel) {
      if (reference_.values[pixel] != 0) unsettled_.push_back(pixel);
    }
    max_work_ = 2e8 + 1000 * static_cast<double>(reference.pixels);
  }

  LightingForecast run(LightingEffort effort) {
    const auto pixels = static_cast<double>(unsettled_.size());
    const double wanted = static_cast<double>(goal_.spared) + 0.5;
    // Sample points for each iteration. When few pixels decide the time, each must be known better,
    // and there is less work in that.
    const double oversampling = 4 * std::clamp(std::sqrt(1000 / wanted), 1.0, 4.0);
    // A pixel that expects this many hits is as good as lit.
    const double plenty = 4 + portable::log(pixels / wanted) / 2;
    for (double density = 3 * pixels;;) {
      const std::optional<MassSpectrum> spectrum = measure(density);
      if (!spectrum) return {NAN};
      // Pixels that no point found are about those that as many iterations would leave unlit.
      const double excess = spectrum->massless() / wanted;
      const double time = excess >= 1        ? HUGE_VAL
                          : goal_.spared > 0 ? spectrum->time_to_leave(wanted)
                                             : spectrum->time_to_light_all();
      if (density >= oversampling * time || unsettled_.empty()) {
        // Noise in the masses leaves a little more unlit than there should be.
        const double iterations = time * (1 - 0.15 * std::min(time / density, 1 / oversampling));
        return {iterations,
                effort.with_usage ? usage(iterations, oversampling) : std::vector<double>()};
      }
      const double at_least =
          excess >= 1 ? density * std::min(std::sqrt(excess), 3.0) : std::min(time, density);
      if (at_least > 2 * effort.ceiling) return {HUGE_VAL};
      // The first term allows for luck in a count of few points.
      settle(3 / density + plenty / at_least);
      density *= excess >= 1
                     ? std::clamp(excess * excess, 4.0, unsettled_.size() > 2000 ? 8.0 : 32.0)
                     : std::clamp(1.1 * oversampling * time / density, 1.5, 2 * oversampling);
    }
  }

 private:
  /// Measures the unsettled pixels again.
  std::optional<MassSpectrum> measure(double density) {
    std::ranges::fill(masses_.values, 0);
    const ifs::Focus focus(focus_);
    work_ += scatter_.add_masses({density, piece_points, &focus, max_work_ - work_}, masses_);
    if (work_ >= max_work_) return std::nullopt;

    std::optional<DiscSums> disc;
    if (goal_.radius >= 1) disc.emplace(masses_, goal_.radius, 1e6 / density);
    MassSpectrum spectrum = settled_;
    for (const std::size_t pixel : unsettled_)
      spectrum.add(served_.values[pixel] = disc ? (*disc)(pixel) : masses_.values[pixel]);
    return goal_.radius >= 2 ? distinct_discs() : spectrum;
  }

  /// Discs much nearer than their radius are lit together, so the lightest stands for them all.
  MassSpectrum distinct_discs() const {
    const auto side = static_cast<int>(goal_.radius);
    const auto [columns, rows] = reference_.size;
    Raster<double> lightest({(columns + side - 1) / side, (rows + side - 1) / side}, HUGE_VAL);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        double& least = lightest(row / side, column / side);
        if (reference_(row, column) != 0) least = std::min(least, served_(row, column));
      }
    }
    MassSpectrum spectrum;
    for (const double mass : lightest.values) {
      if (std::isfinite(mass)) spectrum.add(mass);
    }
    return spectrum;
  }

  /// Takes the pixels that have this much mass out of focus.
  void settle(double mass) {
    std::erase_if(unsettled_, [&](std::size_t pixel) {
      if (served_.values[pixel] >= mass) settled_.add(served_.values[pixel]);
      return served_.values[pixel] >= mass;
    });
    Raster<double>& marks = masses_;
    std::ranges::fill(marks.values, 0);
    for (const std::size_t pixel : unsettled_) marks.values[pixel] = 1;
    focus_on(spread(marks));
  }

  /// Gives each reference pixel the sum over the pixels that it can serve.
  Raster<double>& spread(Raster<double>& values) const {
    if (goal_.radius < 1) return values;
    const DiscSums disc(values, goal_.radius, HUGE_VAL);
    for (std::size_t pixel = 0; pixel < values.values.size(); ++pixel) {
      values.values[pixel] = reference_.values[pixel] != 0 ? disc(pixel) : 0;
    }
    return values;
  }

  void focus_on(const Raster<double>& values) {
    std::ranges::transform(values.values, focus_.values.begin(),
                           [](double value) { return value > 0; });
  }

  std::vector<double> usage(double iterations, double oversampling) {
    Raster<double>& weights = masses_;
    double total = 0;
    for (std::size_t pixel = 0; pixel < weights.values.size(); ++pixel) {
      const double hits = iterations * served_.values[pixel];
      // A cheap stand-in for exp(-hits), cut off where it no longer matters.
      const double root = hits > 0 && hits < 12 ? 1 - hits / 12 : 0;
      const double fourth = root * root * root * root;
      weights.values[pixel] = fourth * fourth * root * root * root;
      total += weights.values[pixel] * served_.values[pixel];
    }
    focus_on(spread(weights));
    const ifs::Focus focus(focus_);
    std::vector<double> uses =
        scatter_.usage({iterations * oversampling, piece_points, &focus, max_work_}, weights);
    for (double& use : uses) use /= total;
    return uses;
  }

  ifs::Scatter scatter_;
  const Raster<std::uint8_t>& reference_;
  LightingGoal goal_;
  Raster<double> masses_;
  Raster<double> served_;  // The mass within the radius of each reference pixel.
  Raster<std::uint8_t> focus_;
  std::vector<std::size_t> unsettled_;
  MassSpectrum settled_;
  double work_ = 0;
  double max_work_ = 0;
};

}  // namespace

LightingForecast forecast_lighting(const ifs::Pieces& pieces, const ifs::Support& reference,
                                   LightingGoal goal, LightingEffort effort) {
  return Forecaster(pieces, reference, goal).run(effort);
}

}  // namespace ochre::analysis
