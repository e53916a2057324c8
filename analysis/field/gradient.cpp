#include "analysis/field/gradient.hpp"

#include "kernels/field/derivatives.hpp"
#include "kernels/field/render.hpp"

namespace ochre::analysis {

GradientLengths gradient_lengths(const field::Formula& formula, const Grid& grid) {
  const Size size{std::min(grid.size.columns, 128), std::min(grid.size.rows, 128)};
  const Window& window = grid.window;
  std::vector<Triple> points;
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column) {
      points.push_back({field::sample_position(window.xmin, window.xmax, column, size.columns),
                        field::sample_position(window.ymin, window.ymax, row, size.rows), 0});
    }
  }
  const field::Formula lowered = field::lower(formula, field::Goal::values);
  field::Derivatives<double> derivatives;
  double errors = 0;
  double count = 0;
  double greatest = NAN;
  for (std::size_t first = 0; first < points.size(); first += field::lanes) {
    const auto batch = std::span(points).subspan(
        first, std::min<std::size_t>(field::lanes, points.size() - first));
    for (const auto& [value, gradient] : derivatives.run(lowered.nodes, batch)) {
      const double length = field::op::Length<2>::of(gradient[0], gradient[1]);
      if (!std::isfinite(value + length)) continue;
      errors += std::abs(length - 1);
      greatest = std::fmax(greatest, length);
      ++count;
    }
  }
  return {errors / count, greatest};
}

}  // namespace ochre::analysis
